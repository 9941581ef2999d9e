package dev.jitlake.capture.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * A child with all that it has started. Where there is a {@code setsid}, the child leads a session, by which a process
 * is still found when the script that started it has exited.
 */
final class ProcessTree {
    /** Time for a runtime to finish its trace files once it is asked to end. */
    static final Duration GRACE = Duration.ofSeconds(10);

    private static final Duration POLL = Duration.ofMillis(20);
    private static final Optional<File> SETSID = find("setsid").filter(file -> new File("/proc/self/stat").exists());

    /** Places in {@code /proc/PID/stat}, counted after the command's name. */
    private static final int STATE = 0;

    private static final int SESSION = 3;

    private ProcessTree() {}

    /** Starts a process as the root of a tree. */
    static Process start(ProcessBuilder builder) throws IOException {
        List<String> command = builder.command();
        if (SETSID.isEmpty()) {
            return builder.start();
        }
        // As ProcessBuilder would, this looks on our own PATH and not on the child's.
        File program = find(command.get(0)).orElseThrow(() -> new NoSuchFileException(command.get(0)));
        List<String> inSession = new ArrayList<>(List.of(SETSID.get().getPath(), program.getAbsolutePath()));
        inSession.addAll(command.subList(1, command.size()));
        try {
            return builder.command(inSession).start();
        } finally {
            builder.command(command);
        }
    }

    private static Optional<File> find(String program) {
        Stream<File> candidates = program.contains(File.separator)
                ? Stream.of(new File(program))
                : Stream.of(Objects.requireNonNullElse(System.getenv("PATH"), "/bin:/usr/bin")
                                .split(File.pathSeparator))
                        .map(folder -> new File(folder.isEmpty() ? "." : folder, program));
        return candidates.filter(file -> file.isFile() && file.canExecute()).findFirst();
    }

    /** Asks what runs of these trees to end, kills what does not, and returns how many processes there were. */
    static int end(Collection<Long> roots, Duration grace) {
        Set<ProcessHandle> members = membersOf(roots);
        if (members.isEmpty()) {
            return 0;
        }
        members.forEach(ProcessHandle::destroy);
        awaitEnd(members, grace);
        members.addAll(membersOf(roots));
        members.forEach(ProcessHandle::destroyForcibly);
        awaitEnd(members, GRACE);
        return members.size();
    }

    private static Set<ProcessHandle> membersOf(Collection<Long> roots) {
        Set<ProcessHandle> members = new LinkedHashSet<>();
        roots.forEach(pid -> ProcessHandle.of(pid).ifPresent(members::add));
        if (SETSID.isPresent() && !roots.isEmpty()) {
            ProcessHandle.allProcesses()
                    .filter(process -> status(process, SESSION)
                            .filter(session -> roots.contains(Long.valueOf(session)))
                            .isPresent())
                    .forEach(members::add);
        }
        List.copyOf(members).forEach(member -> member.descendants().forEach(members::add));
        members.removeIf(member -> !isRunning(member));
        return members;
    }

    private static void awaitEnd(Set<ProcessHandle> members, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        boolean isInterrupted = false;
        while (members.stream().anyMatch(ProcessTree::isRunning) && System.nanoTime() - deadline < 0) {
            isInterrupted |= Thread.interrupted();
            LockSupport.parkNanos(POLL.toNanos());
        }
        if (isInterrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** In a container nothing may reap an orphan, and the JDK takes a zombie for alive. */
    private static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && !status(process, STATE).equals(Optional.of("Z"));
    }

    private static Optional<String> status(ProcessHandle process, int field) {
        try {
            String line = Files.readString(Path.of("/proc", Long.toString(process.pid()), "stat"), ISO_8859_1);
            return Stream.of(line.substring(line.lastIndexOf(')') + 1).strip().split(" "))
                    .skip(field)
                    .findFirst();
        } catch (IOException goneOrNotLinux) {
            return Optional.empty();
        }
    }
}
