package dev.calcitelineage.internal.syntax.tree;

/**
 * The query in a table's options, which another system runs to give the table its rows.
 *
 * @param connection a JDBC URL, which may hold a password, or the name of the source
 * @param byPosition whether its columns fill the table's in order, and not by name
 */
public record RemoteQuery(Expr.Literal text, String connection, boolean byPosition) {}
