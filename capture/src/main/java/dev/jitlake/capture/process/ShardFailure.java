package dev.jitlake.capture.process;

/** A shard crashed or ran out of time. The capture goes on with the others. */
public sealed class ShardFailure extends Exception permits ShardTimeout {
    private static final long serialVersionUID = 1;

    public ShardFailure(String message) {
        super(message);
    }
}
