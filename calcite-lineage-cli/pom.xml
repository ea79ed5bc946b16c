<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.calcitelineage</groupId>
    <artifactId>calcite-lineage-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>calcite-lineage-cli</artifactId>
  <name>calcite-lineage-cli</name>

  <properties>
    <!-- Whether the page is linted, and a missing Node.js or browser fails the build. -->
    <viewer.strict>false</viewer.strict>
  </properties>

  <dependencies>
    <!-- First, since start-up opens every jar that stands before it on the class path. -->
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>dev.calcitelineage</groupId>
      <artifactId>calcite-lineage-io</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <!-- What openlineage-java brings at run time; EventSender configures it. -->
      <groupId>org.apache.httpcomponents.client5</groupId>
      <artifactId>httpclient5</artifactId>
      <version>5.6.5</version>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <version>42.7.15</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.mariadb.jdbc</groupId>
      <artifactId>mariadb-java-client</artifactId>
      <version>3.5.11</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.microsoft.sqlserver</groupId>
      <artifactId>mssql-jdbc</artifactId>
      <version>13.6.2.jre11</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>2.0.17</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
      <version>0.10.2</version>
    </dependency>
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp-json-jackson2</artifactId>
      <version>2.2.0</version>
    </dependency>
    <dependency>
      <!-- The SDK names a release candidate. -->
      <groupId>io.projectreactor</groupId>
      <artifactId>reactor-core</artifactId>
      <version>3.9.0</version>
    </dependency>
    <dependency>
      <groupId>org.immutables</groupId>
      <artifactId>value-annotations</artifactId>
      <version>${immutables.version}</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- The class path in the manifest can change while no class does. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifest>
              <mainClass>dev.calcitelineage.cli.Main</mainClass>
              <addClasspath>true</addClasspath>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
            <manifestEntries>
              <!-- Snowflake's driver reads results with Arrow, which reaches into this package. -->
              <Add-Opens>java.base/java.nio</Add-Opens>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>lint</id>
      <properties>
        <viewer.strict>true</viewer.strict>
      </properties>
    </profile>
    <!-- The HTML page. It is built by the Node.js on the PATH; without one, all else still builds. -->
    <profile>
      <id>viewer</id>
      <activation>
        <property>
          <name>!viewer.skip</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <version>3.2.0</version>
            <executions>
              <execution>
                <id>build-viewer</id>
                <phase>generate-resources</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <exportAntProperties>true</exportAntProperties>
                  <target xmlns:if="ant:if">
                    <!-- Ant would report a missing program as an error, even where it goes on. -->
                    <condition property="viewer.node">
                      <or>
                        <istrue value="${viewer.strict}"/>
                        <available file="node" filepath="${env.PATH}"/>
                        <available file="node.exe" filepath="${env.PATH}"/>
                      </or>
                    </condition>
                    <exec if:set="viewer.node" executable="node" failonerror="${viewer.strict}">
                      <arg file="src/main/viewer/scripts/build.js"/>
                      <arg file="${project.build.outputDirectory}/dev/calcitelineage/cli/viewer/page.html"/>
                    </exec>
                  </target>
                </configuration>
              </execution>
              <execution>
                <id>check-viewer</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target xmlns:if="ant:if">
                    <!-- -Dtest=Name asks for Java tests only. -->
                    <condition property="viewer.tests" value="false" else="true">
                      <or>
                        <istrue value="${skipTests}"/>
                        <istrue value="${maven.test.skip}"/>
                        <isset property="test"/>
                      </or>
                    </condition>
                    <exec if:set="viewer.node" executable="node" failonerror="true">
                      <arg file="src/main/viewer/scripts/check.js"/>
                      <arg value="--strict=${viewer.strict}"/>
                      <arg value="--tests=${viewer.tests}"/>
                      <env key="JAVA_HOME" file="${java.home}"/>
                    </exec>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- The archive that runs outside a checkout. The launcher's own build does not wait for it. -->
    <profile>
      <id>shipping</id>
      <activation>
        <property>
          <name>!launcher</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <version>3.8.0</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
              </execution>
            </executions>
            <configuration>
              <descriptors>
                <descriptor>src/assembly/distribution.xml</descriptor>
              </descriptors>
              <finalName>calcite-lineage-${project.version}</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <recompressZippedFiles>false</recompressZippedFiles>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
