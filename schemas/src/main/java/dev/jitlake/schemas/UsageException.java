package dev.jitlake.schemas;

/** A wrong option, parameter or name. The command line ends with status 2. */
public class UsageException extends JitlakeException {
    private static final long serialVersionUID = 1;

    public UsageException(String message) {
        super(message);
    }
}
