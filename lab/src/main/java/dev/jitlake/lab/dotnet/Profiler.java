package dev.jitlake.lab.dotnet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.capture.process.ChildProcesses;
import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/** profiler.c, built once for a capture or a tuning by the system's C compiler. */
final class Profiler {
    private static final String SOURCE = "profiler.c";

    /** Profiler.cs loads it by this name. */
    private static final String LIBRARY = System.mapLibraryName("jitlake-profiler");

    /** The library has one class, and does not look at the id. */
    private static final String CLASS_ID = "{6A69746C-616B-4500-8000-000000000001}";

    private static final String SWITCH = "ENABLE_PROFILING";

    private final byte[] image;

    /**
     * @param environment the user's, which may name a compiler and must not turn on another profiler
     * @param option the one that needs it
     */
    Profiler(Map<String, String> environment, String option) {
        Stream.of("CORECLR_" + SWITCH, "DOTNET_" + SWITCH)
                .filter(variable -> !environment.getOrDefault(variable, "").matches("0*"))
                .findFirst()
                .ifPresent(variable -> {
                    throw new UsageException(variable + " turns on a profiler of yours, and " + option
                            + " needs its own in that place; unset the variable for this command");
                });
        String compiler = environment.getOrDefault("CC", "").strip();
        try (ChildProcesses tools = new ChildProcesses()) {
            image = build(compiler.isEmpty() ? "cc" : compiler, option, tools);
        } catch (IOException e) {
            throw new JitlakeException("cannot build the profiler: " + JitlakeException.causeOf(e), e);
        } catch (ShardFailure e) {
            throw new JitlakeException("cannot build the profiler: " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new JitlakeException("interrupted", e);
        }
    }

    private static byte[] build(String compiler, String option, ChildProcesses tools)
            throws IOException, InterruptedException, ShardFailure {
        Path scratch = tools.newScratchFolder();
        Path output = scratch.resolve("output.txt");
        PathUtils.copyFile(Profiler.class.getResource(SOURCE), scratch.resolve(SOURCE));
        // As for make, CC may have arguments. The shell also gives one status for a program that is not there.
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", "exec $0 \"$@\"", compiler));
        command.addAll(List.of("-std=gnu11", "-O2", "-shared", "-fPIC", "-pthread", "-o", LIBRARY, SOURCE));
        int status = tools.run(new ProcessBuilder(command)
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile()));
        if (status != 0 || !Files.exists(scratch.resolve(LIBRARY))) {
            String said = new String(Files.readAllBytes(output), UTF_8).strip();
            throw new JitlakeException(option + " needs a C compiler to build its profiler, and " + compiler
                    + (status == 127 ? " was not found" : " built none (status " + status + ")")
                    + "; install gcc or clang with the C library's headers, or name one in CC"
                    + (status == 127 || said.isEmpty() ? "" : "\n" + said));
        }
        return Files.readAllBytes(scratch.resolve(LIBRARY));
    }

    /** Puts the library into the driver's folder, and has the process load it. */
    void attach(ProcessBuilder driver, Path folder) throws IOException {
        Map<String, String> environment = driver.environment();
        environment.put("CORECLR_" + SWITCH, "1");
        environment.put("CORECLR_PROFILER", CLASS_ID);
        environment.put(
                "CORECLR_PROFILER_PATH",
                Files.write(folder.resolve(LIBRARY), image).toString());
        // The profiler has no use for the stack of an event.
        environment.put("DOTNET_EventPipeEnableStackwalk", "0");
    }
}
