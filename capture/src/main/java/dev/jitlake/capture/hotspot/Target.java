package dev.jitlake.capture.hotspot;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The code that a bulk capture compiles.
 *
 * @param jars jars, or folders of class files
 * @param packages keeps only these and their subpackages; empty keeps all
 * @param dependencies loaded when needed, but not compiled
 */
public record Target(List<String> modules, List<Path> jars, List<String> packages, List<Path> dependencies) {
    String name() {
        Stream<String> jarNames = jars.stream()
                .map(jar -> String.valueOf(jar.toAbsolutePath().normalize().getFileName()))
                .map(name -> name.replaceFirst("\\.jar$", ""));
        String whole = Stream.concat(modules.stream(), jarNames).collect(Collectors.joining("+"));
        return packages.isEmpty() ? whole : whole + "/" + String.join("+", packages);
    }

    List<String> classpath() {
        return Stream.concat(jars.stream(), dependencies.stream())
                .map(path -> path.toAbsolutePath().normalize().toString())
                .toList();
    }
}
