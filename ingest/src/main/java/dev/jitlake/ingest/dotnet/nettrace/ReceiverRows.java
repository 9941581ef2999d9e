package dev.jitlake.ingest.dotnet.nettrace;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.jitlake.ingest.dotnet.events.EventScan;
import dev.jitlake.ingest.dotnet.events.TypeHistograms.Histogram;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.Morphism;
import dev.jitlake.schemas.ReceiverRow;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Turns the histograms of dynamic PGO into rows of {@code receivers}. They give shares, and no count of calls. */
final class ReceiverRows {
    /** A handle up to this stands for any type that can be unloaded. */
    private static final long LAST_STAND_IN = 33;

    private ReceiverRows() {}

    static void emit(EventScan scan, MethodIds methods, RowSink sink) {
        if (scan.histograms.all.isEmpty()) {
            return;
        }
        LongObjectHashMap<String> names = scan.symbols.typeNames();
        for (Histogram histogram : scan.histograms.all) {
            List<Map.Entry<Long, Long>> types = LongStream.of(histogram.types())
                    .boxed()
                    .collect(groupingBy(type -> type, LinkedHashMap::new, counting()))
                    .entrySet()
                    .stream()
                    .sorted(Map.Entry.<Long, Long>comparingByValue().reversed())
                    .toList();
            for (int i = 0; i < types.size(); i++) {
                ReceiverRow row = new ReceiverRow(methods.of(histogram.method()), histogram.offset(), i + 1);
                row.morphism = morphismOf(histogram, types.size());
                row.typeName = names.get(types.get(i).getKey());
                row.share = (double) types.get(i).getValue() / histogram.types().length;
                row.mayBeCast = !histogram.isInterfaceCall();
                sink.add(row);
            }
        }
    }

    private static @Nullable Morphism morphismOf(Histogram histogram, int types) {
        if (types > 2) {
            return Morphism.MEGAMORPHIC;
        } else if (LongStream.of(histogram.types()).anyMatch(type -> type <= LAST_STAND_IN)) {
            return null;
        }
        return types == 1 ? Morphism.MONOMORPHIC : Morphism.BIMORPHIC;
    }
}
