package dev.jitlake.ingest.dotnet.listing;

import dev.jitlake.schemas.InlineTrialRow;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes rows of {@code inline_trials} from the values under a JitInlineDumpData header. */
public final class TrialColumns {
    static final String TOKEN = "Method";
    static final String VERSION = "Version";
    static final String HOT_SIZE = "HotSize";
    static final String HOT_SIZE_DELTA = "HotSizeDelta";

    private static final String IL_SIZE = "ILSize";
    private static final String FORCE_INLINE = "IsForceInline";
    private static final long MAX_MICROS = 1L << 40;

    /** The columns that describe the compilation; the policy's follow them. */
    private static final List<String> OF_COMPILATION =
            List.of(TOKEN, VERSION, HOT_SIZE, "ColdSize", "JitTime", "SizeEstimate", "TimeEstimate");

    private static final List<String> NO_FEATURES = List.of(
            TOKEN,
            VERSION,
            HOT_SIZE,
            "ColdSize",
            "JitTime",
            IL_SIZE,
            FORCE_INLINE,
            "Benchmark",
            "SubBenchmark",
            HOT_SIZE_DELTA,
            "ColdSizeDelta",
            "JitTimeDelta",
            "");

    /** The features that jobs compute with. They keep the JIT's spelling, and are whole, so that 1.310 is not misread. */
    private static final List<String> ESTIMATES = List.of("SizeEstimate", "TimeEstimate", "ModelCodeSizeEstimate");

    private static final Pattern NO_VALUE =
            Pattern.compile("|-|#?N/?A|NaN|null|None|[-+]?(Inf(inity)?|∞)", Pattern.CASE_INSENSITIVE);

    /** A spreadsheet drops a token's leading zero. */
    private static final Pattern HEX_TOKEN = Pattern.compile("(0x)?(\\p{XDigit}{7,8})");

    final Header header;

    /** The columns that began with text, and so are taken for a user's own. */
    final Set<String> withText = new TreeSet<>();

    /** The names of the features, by their positions. */
    private final Map<Integer, String> features = new LinkedHashMap<>();

    private final Set<Integer> numeric = new HashSet<>();

    TrialColumns(Header header) {
        this.header = header;
        for (int i = 0; i < header.names.size(); i++) {
            String name = header.names.get(i);
            if (among(NO_FEATURES, name).isEmpty()) {
                features.put(i, among(ESTIMATES, name).orElse(name));
            }
        }
    }

    /** The policy's columns alone, as they are printed for each inline of a tree. */
    public TrialColumns ofPolicy() {
        return new TrialColumns(Header.ofCommas(header.names.stream()
                .filter(name -> !name.isEmpty() && among(OF_COMPILATION, name).isEmpty())
                .collect(Collectors.joining(","))));
    }

    private static Optional<String> among(List<String> names, String spelling) {
        return names.stream()
                .filter(name -> Header.keyOf(name).equals(Header.keyOf(spelling)))
                .findFirst();
    }

    static @Nullable Integer token(String cell) {
        Matcher token = HEX_TOKEN.matcher(cell);
        return token.matches() ? Integer.parseUnsignedInt(token.group(2), 16) : null;
    }

    /** The row of values that stand inside a tree. Early policies begin them with a comma. */
    public InlineTrialRow parse(String values) throws DamagedLineException {
        return row(header.fit(header.split(values.startsWith(",") ? values.substring(1) : values)));
    }

    InlineTrialRow row(List<String> cells) throws DamagedLineException {
        Integer version = header.size(cells, VERSION);
        boolean isOfRoot = version != null && version == 0;
        InlineTrialRow row = new InlineTrialRow(features(cells, isOfRoot));
        Integer token = token(header.text(cells, TOKEN));
        row.rootToken = token == null ? null : MethodRef.tokenText(token);
        row.version = version;
        row.hotBytes = header.size(cells, HOT_SIZE);
        row.coldBytes = header.size(cells, "ColdSize");
        row.jitTimeNs = nanos("JitTime", header.text(cells, "JitTime"), 0);
        if (isOfRoot) {
            row.rootIlBytes = Header.ilSize(IL_SIZE, header.text(cells, IL_SIZE));
            row.rootIsForceInline = header.flag(cells, FORCE_INLINE);
        } else {
            row.ilBytes = Header.ilSize(IL_SIZE, header.text(cells, IL_SIZE));
            row.isForceInline = header.flag(cells, FORCE_INLINE);
        }
        if (header.has(HOT_SIZE_DELTA)) {
            addMeasurements(row, cells);
        }
        return row;
    }

    private void addMeasurements(InlineTrialRow row, List<String> cells) throws DamagedLineException {
        String benchmark = header.text(cells, "Benchmark");
        String subBenchmark = header.text(cells, "SubBenchmark");
        row.benchmark = benchmark.isEmpty() ? null : benchmark;
        row.subBenchmark = subBenchmark.isEmpty() ? null : subBenchmark;
        Integer hot = header.sizeChange(cells, HOT_SIZE_DELTA);
        Integer cold = header.has("ColdSizeDelta") ? header.sizeChange(cells, "ColdSizeDelta") : Integer.valueOf(0);
        if (hot == null || cold == null) {
            throw new DamagedLineException("a row lacks its change of size");
        }
        row.sizeDeltaBytes = hot + cold;
        row.timeDeltaNs = nanos("JitTimeDelta", header.text(cells, "JitTimeDelta"), -MAX_MICROS);
    }

    static @Nullable Long nanos(String name, String micros, long least) throws DamagedLineException {
        Long value = Header.whole(name, micros, least, MAX_MICROS);
        return value == null ? null : value * 1000;
    }

    /** At version 0 the policy has observed nothing, and its zeros are no values. */
    private Map<String, Double> features(List<String> cells, boolean isOfRoot) throws DamagedLineException {
        Map<String, Double> values = new LinkedHashMap<>();
        for (Map.Entry<Integer, String> feature : features.entrySet()) {
            int column = feature.getKey();
            String name = feature.getValue();
            String cell = cells.get(column);
            Double value = header.number(cell);
            if (value != null && Double.isFinite(value)) {
                numeric.add(column);
                if (ESTIMATES.contains(name)) {
                    Header.whole(name, cell, Integer.MIN_VALUE, 0xFFFF_FFFFL);
                }
                if (!isOfRoot || OF_COMPILATION.contains(name)) {
                    values.putIfAbsent(name, value);
                }
            } else if (!NO_VALUE.matcher(cell).matches()) {
                if (numeric.contains(column)) {
                    throw DamagedLineException.ofValue(name, cell, "a number");
                }
                withText.add(name);
            }
        }
        return values;
    }
}
