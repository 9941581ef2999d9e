package dev.jitlake.lab.vm;

import dev.jitlake.capture.hotspot.agent.Command;
import dev.jitlake.capture.hotspot.agent.Wire;
import dev.jitlake.capture.process.ChildProcesses;
import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.capture.process.ShardTimeout;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The pipes to one VM's agent. A VM that dies, or hangs and is killed for it, fails the request that waits for it. */
final class Connection implements Closeable {
    private static final Duration LIMIT = Duration.ofMinutes(2);
    private static final long EXIT_SECONDS = 10;
    private static final long WATCH_MILLIS = 200;
    private static final long NO_DEADLINE = Long.MAX_VALUE;

    final Wire wire;
    final Optional<ProcessHandle> process;

    private final ChildProcesses children;
    private final Future<?> child;
    private final RandomAccessFile commands;
    private final FileInputStream answers;

    /** Opening a pipe waits for its other end, so this stands in for that until the agent has come. */
    private final RandomAccessFile standIn;

    private final Timer watch = new Timer(true);
    private final long origin = System.nanoTime();
    private volatile long deadline = NO_DEADLINE;
    private volatile boolean isOverdue;

    /** Reads an answer. */
    interface Answer<T> {
        T read() throws IOException;
    }

    /** @param child the run of the process that is this VM, or started it */
    Connection(Path meeting, long pid, ChildProcesses children, Future<?> child)
            throws IOException, InterruptedException, ShardFailure {
        this.children = children;
        this.child = child;
        process = ProcessHandle.of(pid);
        String in = meeting.resolve(pid + Wire.ANSWERS).toString();
        String out = meeting.resolve(pid + Wire.COMMANDS).toString();
        if (children.run(new ProcessBuilder("mkfifo", out, in)) != 0) {
            throw new IOException("mkfifo cannot make a pipe in " + meeting);
        }
        commands = new RandomAccessFile(out, "rw");
        standIn = new RandomAccessFile(in, "rw");
        answers = new FileInputStream(in);
        wire = new Wire(answers, new FileOutputStream(commands.getFD()));
        watch.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        check();
                    }
                },
                WATCH_MILLIS,
                WATCH_MILLIS);
    }

    private void check() {
        if (System.nanoTime() - origin > deadline) {
            isOverdue = true;
            process.ifPresent(ProcessHandle::destroyForcibly);
        }
        if (isOverdue || !process.map(ProcessHandle::isAlive).orElse(false)) {
            try {
                standIn.close();
            } catch (IOException e) {
                // Nothing was written to it.
            }
        }
    }

    /** Reads what the agent says first. */
    <T> T greeting(Answer<T> answer) throws IOException, InterruptedException, ShardFailure {
        try (standIn) {
            return receive("as it was held", true, answer);
        }
    }

    /** A command whose answer is only that it is done. */
    void tell(Command command, Object subject, Object... arguments) throws InterruptedException, ShardFailure {
        ask(command, subject, () -> command, arguments);
    }

    /** @param subject for the message, should the VM die of it */
    <T> T ask(Command command, Object subject, Answer<T> answer, Object... arguments)
            throws InterruptedException, ShardFailure {
        children.requireGoingOn();
        return receive("at " + subject, command != Command.RUN_TO_EXIT, () -> {
            wire.write(command.ordinal());
            for (Object argument : arguments) {
                if (argument instanceof Integer number) {
                    wire.write(number);
                } else if (argument instanceof Double number) {
                    wire.write(number);
                } else if (argument instanceof Boolean value) {
                    wire.write(value);
                } else {
                    wire.write((String) argument);
                }
            }
            wire.flush();
            return answer.read();
        });
    }

    private <T> T receive(String when, boolean isLimited, Answer<T> answer) throws InterruptedException, ShardFailure {
        deadline = isLimited ? System.nanoTime() - origin + LIMIT.toNanos() : NO_DEADLINE;
        try {
            T value = answer.read();
            if (wire.readInt() != Wire.DONE) {
                throw new IllegalStateException("the agent's answer " + when + " is out of step");
            }
            return value;
        } catch (IOException e) {
            throw failure(when);
        } finally {
            deadline = NO_DEADLINE;
        }
    }

    /** Why the VM does not answer. It has not crashed if the capture ended it, at its timeout or at a signal. */
    ShardFailure failure(String when) throws InterruptedException {
        if (isOverdue) {
            return new ShardFailure("the VM hung for " + LIMIT.toMinutes() + " minutes " + when);
        }
        try {
            child.get(EXIT_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof ShardTimeout timeout) {
                return timeout;
            }
        } catch (TimeoutException scriptGoesOn) {
            // So only this VM has ended.
        }
        children.requireGoingOn();
        return new ShardFailure("the VM died " + when + "; see its output, and any hs_err file there");
    }

    /** An agent that was not told to leave halts its VM at this. */
    @Override
    public void close() throws IOException {
        watch.cancel();
        try (commands;
                answers) {
            standIn.close();
        }
    }
}
