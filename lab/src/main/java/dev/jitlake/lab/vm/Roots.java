package dev.jitlake.lab.vm;

import dev.jitlake.capture.hotspot.agent.Command;
import dev.jitlake.capture.hotspot.agent.Wire;
import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.ingest.jvm.RecorderRegime;
import dev.jitlake.lab.vm.CompilerThread.Task;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The methods that a VM can compile again.
 *
 * @param unnamed how many more C2 has compiled, in classes that are unloaded or that reflection cannot open
 */
record Roots(List<Root> list, int unnamed) {
    private static final String FINDING = "the search for its methods";
    private static final Map<String, String> PRIMITIVES = Map.of(
            "void", "V", "boolean", "Z", "byte", "B", "char", "C", "short", "S", "int", "I", "long", "J", "float", "F",
            "double", "D");

    private record Method(Root root, boolean hasCode, boolean hasLoopCode) {}

    private record Ordered(Root root, int compileId) {}

    /** All that the driver has prepared, in its order. */
    static Roots ofTarget(Connection agent) throws InterruptedException, ShardFailure {
        return new Roots(methods(agent).stream().map(Method::root).toList(), 0);
    }

    /**
     * Those with C2 code, in the order in which they got it. Only their own classes are opened, since reflection loads
     * the classes in a signature, and a loaded class can change what C2 inlines.
     */
    static Roots ofProgram(Connection agent, List<Task> byC2) throws InterruptedException, ShardFailure {
        Map<String, Task> lastOrdinary = new HashMap<>();
        Map<String, Task> lastOfLoop = new HashMap<>();
        byC2.stream()
                .sorted(Comparator.comparingInt(Task::id))
                .forEach(task ->
                        (task.osrBci() == Root.STANDARD_ENTRY ? lastOrdinary : lastOfLoop).put(task.method(), task));
        Set<String> opened =
                open(agent, byC2.stream().map(task -> typeOf(task.method())).collect(Collectors.toSet()));
        List<Ordered> roots = new ArrayList<>();
        for (Method method : methods(agent)) {
            Root root = method.root();
            Task ordinary = lastOrdinary.get(root.method());
            Task loop = lastOfLoop.get(root.method());
            if (method.hasCode() && ordinary != null) {
                roots.add(new Ordered(root, ordinary.id()));
            }
            if (method.hasLoopCode() && loop != null) {
                roots.add(new Ordered(
                        new Root(root.handle(), root.type(), root.name(), root.descriptor(), loop.osrBci()),
                        loop.id()));
            }
        }
        // Starting any agent makes a dozen of the JDK's methods hot, even in a program that does nothing.
        if (roots.stream()
                .allMatch(one -> RecorderRegime.isLibrary(JvmType.of(one.root().type())))) {
            roots.clear();
        }
        return new Roots(
                roots.stream()
                        .sorted(Comparator.comparingInt(Ordered::compileId))
                        .map(Ordered::root)
                        .toList(),
                (int) byC2.stream()
                        .map(Task::method)
                        .distinct()
                        .filter(method -> !opened.contains(typeOf(method)))
                        .count());
    }

    /** Opens the classes of these names, of whatever loader, and returns those with which that went well. */
    private static Set<String> open(Connection agent, Set<String> types) throws InterruptedException, ShardFailure {
        List<String> loaded = agent.ask(Command.CLASSES, FINDING, () -> texts(agent.wire));
        Set<String> opened = new HashSet<>();
        Set<String> failed = new HashSet<>();
        for (int place = 0; place < loaded.size(); place++) {
            String type = loaded.get(place);
            if (types.contains(type)) {
                (agent.ask(Command.KEEP_COMPILED, type, agent.wire::readBoolean, place) ? opened : failed).add(type);
            }
        }
        opened.removeAll(failed);
        return opened;
    }

    private static String typeOf(String method) {
        return method.substring(0, method.indexOf(' '));
    }

    private static List<Method> methods(Connection agent) throws InterruptedException, ShardFailure {
        Wire wire = agent.wire;
        return agent.ask(Command.METHODS, FINDING, () -> {
            List<Method> methods = new ArrayList<>();
            for (int count = wire.readInt(); methods.size() < count; ) {
                boolean hasCode = wire.readBoolean();
                boolean hasLoopCode = wire.readBoolean();
                String type = wire.readText();
                String name = wire.readText();
                String result = descriptorOf(wire.readText());
                String descriptor = texts(wire).stream()
                        .map(Roots::descriptorOf)
                        .collect(Collectors.joining("", "(", ")" + result));
                methods.add(new Method(
                        new Root(methods.size(), type, name, descriptor, Root.STANDARD_ENTRY), hasCode, hasLoopCode));
            }
            return methods;
        });
    }

    private static List<String> texts(Wire wire) throws IOException {
        List<String> texts = new ArrayList<>();
        for (int count = wire.readInt(); texts.size() < count; ) {
            texts.add(wire.readText());
        }
        return texts;
    }

    private static String descriptorOf(String className) {
        String path = className.replace('.', '/');
        return Objects.requireNonNullElse(PRIMITIVES.get(path), path.startsWith("[") ? path : "L" + path + ";");
    }
}
