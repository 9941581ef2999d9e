package dev.jitlake.lab.vm;

/**
 * A method that one VM can compile again.
 *
 * @param handle by which the VM knows it; two class loaders may each have a method of this name
 * @param type its class, with dots
 * @param osrBci the offset of the loop at which the code is entered; -1 for a method's ordinary code
 */
public record Root(int handle, String type, String name, String descriptor, int osrBci) {
    static final int STANDARD_ENTRY = -1;

    public boolean isOsr() {
        return osrBci != STANDARD_ENTRY;
    }

    /** The same method's ordinary code. */
    public Root atStandardEntry() {
        return new Root(handle, type, name, descriptor, STANDARD_ENTRY);
    }

    /** As a log spells it. */
    String method() {
        return String.join(" ", type, name, descriptor);
    }

    @Override
    public String toString() {
        return type + "::" + name + descriptor + (isOsr() ? " @ " + osrBci : "");
    }
}
