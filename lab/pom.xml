<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.jitlake</groupId>
    <artifactId>jitlake-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>jitlake-lab</artifactId>
  <description>Experiments that steer a capture by its traces: marginal cost, frozen profiles, policies and tuning.</description>

  <dependencies>
    <dependency>
      <groupId>dev.jitlake</groupId>
      <artifactId>jitlake-schemas</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.jitlake</groupId>
      <artifactId>jitlake-lake</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.jitlake</groupId>
      <artifactId>jitlake-ingest</artifactId>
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
      <groupId>dev.jitlake</groupId>
      <artifactId>jitlake-capture</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-lang3</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-analysis</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-tree</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
