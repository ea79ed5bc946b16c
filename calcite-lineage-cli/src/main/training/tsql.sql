USE [shop]
GO
CREATE TABLE [dbo].[items] ([id] int IDENTITY(1, 1) NOT NULL, [name] nvarchar(50), CONSTRAINT pk PRIMARY KEY CLUSTERED (id))
GO
CREATE FUNCTION dbo.named(@name nvarchar(50)) RETURNS @found TABLE (id int) AS
BEGIN
    INSERT @found SELECT TOP 1 id FROM items WITH (NOLOCK) WHERE name = @name
    RETURN
END
GO
CREATE PROCEDURE dbo.tidy @count int OUTPUT AS
BEGIN TRY
    DECLARE @sql nvarchar(max) = N'SELECT name FROM ' + QUOTENAME('items')
    SELECT i.id, DATEADD(day, 1, GETDATE()) AS due INTO #work FROM items i CROSS APPLY dbo.named(i.name) n
    WHILE @count > 0 SET @count = @count - 1
    EXEC (@sql)
END TRY
BEGIN CATCH
    THROW
END CATCH
GO
EXEC dbo.tidy @count = 1
