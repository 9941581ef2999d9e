<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.jitlake</groupId>
    <artifactId>jitlake-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jitlake-notebooks</artifactId>
  <description>Charts, the display of results in Jupyter, and the example notebooks.</description>

  <dependencies>
    <dependency>
      <groupId>dev.jitlake</groupId>
      <artifactId>jitlake-schemas</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.jitlake</groupId>
      <artifactId>jitlake-jobs</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.jitlake</groupId>
      <artifactId>jitlake-report</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jsoup</groupId>
      <artifactId>jsoup</artifactId>
      <version>1.21.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.jitlake</groupId>
      <artifactId>jitlake-ingest</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>${project.basedir}</directory>
        <targetPath>dev/jitlake/notebooks</targetPath>
        <includes>
          <include>*.ipynb</include>
        </includes>
      </resource>
    </resources>
  </build>
</project>
