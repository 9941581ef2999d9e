package dev.jitlake.ingest.hotspot.text;

/**
 * A method as the text spells it. There is no descriptor, so only the length tells overloads apart.
 *
 * @param bytes -1 for a method that is not loaded, and 0 for a native or abstract one
 */
record PrintedMethod(String holder, String name, int bytes) {
    private static final int INVOKE_AND_RETURN_BYTES = 4;

    boolean hasRoomForCallAt(int offset) {
        return offset + INVOKE_AND_RETURN_BYTES <= bytes;
    }

    /** Here one compiler may name the VM's stand-in for a handle's target, and the other the target. */
    boolean belongsToHandles() {
        return holder.startsWith("java.lang.invoke.") || holder.startsWith("java/lang/invoke/");
    }
}
