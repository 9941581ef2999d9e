package dev.jitlake.ingest.jvm;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes apart a JDK's version text, such as {@code 1.8.0_472-b08} or {@code 17.0.15+6-Debian}. */
public final class JdkVersions {
    private static final Pattern FEATURE = Pattern.compile("(?:1\\.)?([1-9][0-9]{0,2})\\b");

    /** JDK 8's log gives the version of its VM, 25.x, where later ones give their own. */
    private static final Pattern VM_OF_8 = Pattern.compile("25\\.([0-9]+)(-b[0-9]+.*)");

    private static final int ASSUMED = 17;

    private JdkVersions() {}

    /** The JDK's version for what a log calls its release. */
    public static String ofRelease(String release) {
        Matcher vm = VM_OF_8.matcher(release);
        return vm.matches() ? "1.8.0_" + vm.group(1) + vm.group(2) : release;
    }

    public static int feature(@Nullable String version) {
        Matcher feature = FEATURE.matcher(Objects.requireNonNullElse(version, ""));
        return feature.lookingAt() ? Integer.parseInt(feature.group(1)) : ASSUMED;
    }

    /** The version without its build and vendor. */
    public static String number(String version) {
        return version.replaceFirst("[+-].*", "");
    }
}
