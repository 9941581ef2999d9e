package dev.jitlake.ingest.openj9;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What follows the method on a line. Releases add and move tokens, so they are read by name. */
final class Tokens {
    /** The tokens whose numbers are used, each with the unit that must follow. */
    private static final Map<String, String> UNITS = Map.ofEntries(
            Map.entry("t=", ""),
            Map.entry("QW=", ""),
            Map.entry("DLT@", ""),
            Map.entry("bcsz=", ""),
            Map.entry("bcszWithInling=", ""),
            Map.entry("compThread=", ""),
            Map.entry("compThreadID=", ""),
            Map.entry("time=", "us"),
            Map.entry("queueTime=", "us"),
            Map.entry("mem=[region=", ""),
            Map.entry("system=", "]KB"));

    private static final Set<String> KINDS_OF_THUNK = Set.of(
            "NewInstanceThunk",
            "MethodHandleThunk",
            "SharableInvokeExactThunk",
            "CustomInvokeExactThunk",
            "ArchetypeSpecimen");

    private static final Set<String> OTHERS = Set.of(("OrdinaryMethod JitDumpMethod Q_SZ= Q_SZI= sync OSR GCR FSD JPROF"
                    + " LPQ JPQ EDO PREX prex aotStored CpuLoad= JvmCpu= compCPU= memLimit= freePhysicalMemory= VMemAv="
                    + " KB MB gc= atlas= opts= transformations= catchBlockCounter= VmState= OptIdx= OptName= [profiling")
            .split(" "));

    /** The reason for a recompilation, the share of the CPU before it, and the state of profiling. */
    private static final Pattern UNNAMED = Pattern.compile("[-TZMCSARJPHGgEFI]|[0-9.]+%|(c|f|ivc)\\(-?[0-9]+\\)[,\\]]");

    /** More would overflow in nanoseconds. */
    private static final int MAX_DIGITS = 12;

    final List<String> unknown = new ArrayList<>(0);

    boolean isNative;
    boolean isRemote;
    boolean isFromCache;
    boolean isLoopEntry;
    boolean isThunk;

    /** Servers of 2019 give their compilations a kind of their own. */
    boolean isServed;

    /** The method's address in its process. */
    @Nullable
    String j9m;

    private final Map<String, Long> numbers = new HashMap<>();

    Tokens(String text) {
        StringTokenizer words = new StringTokenizer(text);
        while (words.hasMoreTokens()) {
            String word = words.nextToken();
            int value = Math.max(word.lastIndexOf('='), word.indexOf('@')) + 1;
            String name = value == 0 ? word : word.substring(0, value);
            if (!take(name, word.substring(name.length()))) {
                unknown.add(name);
            }
        }
    }

    private boolean take(String name, String value) {
        String unit = UNITS.get(name);
        if (unit != null) {
            isLoopEntry |= name.equals("DLT@");
            int digits = value.length() - unit.length();
            long number = value.endsWith(unit) ? numberOf(value, digits) : -1;
            return number >= 0 && numbers.putIfAbsent(name, number) == null;
        }
        switch (name) {
            case "JNI" -> isNative = true;
            case "remote" -> isRemote = true;
            case "deserialized" -> isFromCache = true;
            case "DLT", "MethodInProgress" -> isLoopEntry = true;
            case "RemoteOrdinaryMethod" -> isServed = true;
            case "j9m=" -> j9m = value;
            default -> {
                isThunk |= KINDS_OF_THUNK.contains(name);
                return KINDS_OF_THUNK.contains(name)
                        || OTHERS.contains(name)
                        || UNNAMED.matcher(name).matches();
            }
        }
        return true;
    }

    /** Negative unless the text begins with so many digits. */
    private static long numberOf(String text, int digits) {
        long number = digits > 0 && digits <= MAX_DIGITS ? 0 : -1;
        for (int at = 0; at < digits && number >= 0; at++) {
            char digit = text.charAt(at);
            number = digit >= '0' && digit <= '9' ? number * 10 + digit - '0' : -1;
        }
        return number;
    }

    /** The number after a name, in the unit that {@code factor} converts to. */
    @Nullable
    Long number(String name, long factor) {
        Long number = numbers.get(name);
        return number == null ? null : number * factor;
    }

    @Nullable
    Integer integer(String name) {
        Long number = numbers.get(name);
        return number == null || number > Integer.MAX_VALUE ? null : number.intValue();
    }

    @Nullable
    Long thread() {
        return numbers.getOrDefault("compThreadID=", numbers.get("compThread="));
    }
}
