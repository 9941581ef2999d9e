package dev.jitlake.capture.dotnet;

import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * An assembly to compile, as the driver lists it, or a part of one.
 *
 * @param build the module version id, which changes with the content
 */
public record TargetAssembly(Path file, String build, List<Method> methods) {
    /** A method definition. {@code skipCause} is empty if it can be compiled. */
    public record Method(String token, String skipCause, String type, String name) {
        public boolean isCompilable() {
            return skipCause.isEmpty();
        }
    }

    /** The file that {@code --assembly} means: a path, or else the name of one of the runtime's libraries. */
    static Path locate(String text, Framework framework) throws IOException {
        Path file = Stream.of(
                        Path.of(text),
                        framework.folder().resolve(text + ".dll"),
                        framework.folder().resolve(text))
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new JitlakeException(
                        text + ": no such file, and .NET " + framework.version() + " has no assembly of that name"));
        return file.toRealPath();
    }

    static TargetAssembly parse(Path file, List<String> listing) {
        if (listing.isEmpty()) {
            throw new JitlakeException(file + ": not a .NET assembly, or a damaged one");
        }
        List<Method> methods = listing.stream()
                .skip(1)
                .map(line -> line.split("\t", -1))
                .map(fields -> new Method(fields[0], fields[1], fields[2], fields[3]))
                .toList();
        return new TargetAssembly(file, listing.get(0), methods);
    }

    public String module() {
        return String.valueOf(file.getFileName());
    }

    String name() {
        return Application.withoutSuffix(module());
    }

    List<String> compilableTokens() {
        return methods.stream().filter(Method::isCompilable).map(Method::token).toList();
    }
}
