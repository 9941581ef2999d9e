<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.jitlake</groupId>
    <artifactId>jitlake-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jitlake-datasets</artifactId>
  <description>The JFR settings, as a jar. The recipes and the sample corpus beside them stay files.</description>

  <build>
    <resources>
      <resource>
        <directory>${project.basedir}</directory>
        <targetPath>dev/jitlake/datasets</targetPath>
        <includes>
          <include>jit.jfc</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Maven leaves the classes of an older checkout in a module that has no sources. -->
          <includes>
            <include>**/jit.jfc</include>
          </includes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
