<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.jitlake</groupId>
    <artifactId>jitlake-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jitlake-capture</artifactId>
  <description>Records traces in child processes: forced compilation and real programs, with sweeps and repeats.</description>

  <dependencies>
    <dependency>
      <groupId>dev.jitlake</groupId>
      <artifactId>jitlake-schemas</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.jitlake</groupId>
      <artifactId>jitlake-datasets</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <groupId>com.dynatrace.hash4j</groupId>
      <artifactId>hash4j</artifactId>
    </dependency>
    <dependency>
      <groupId>commons-io</groupId>
      <artifactId>commons-io</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-lang3</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
    </dependency>
    <!-- The fork profiler runs inside the user's JMH; none is shipped. -->
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
