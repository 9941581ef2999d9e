package dev.jitlake.lab.features;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.lab.features.SiteFeatures.Description;
import dev.jitlake.lab.replay.Site;
import dev.jitlake.lab.replay.Tree;
import dev.jitlake.schemas.Outcome;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/** Synthetic trees over real class files. The expected counts are read off the source of {@link Code}. */
class SiteFeaturesTest {
    private static final String CODE = Code.class.getName();
    private static final String SELF = "L" + CODE.replace('.', '/') + ";";

    private final List<Site> sites = new ArrayList<>();

    static final class Code {
        Object held;

        static void passOn(Code code) {
            middle(code, 0);
            middle(code, code.hashCode());
        }

        static void middle(Code code, int mode) {
            leaf(code, mode + 1);
        }

        static int leaf(Code code, int mode) {
            if (mode == 1) {
                return 7;
            } else if (mode < 0) {
                throw new IllegalStateException();
            }
            code.held = new int[Math.max(mode, 2)];
            return code.held instanceof String ? 1 : 100 / mode;
        }

        static void loop(Code code) {
            try {
                while (leaf(code, 1) > 0) {
                    code.held = null;
                }
            } catch (RuntimeException e) {
                code.held = e;
            }
        }

        static void scratch(Object value) {
            new Code().hold(value);
        }

        Code() {}

        Code(Object value) {
            held = value;
        }

        static Code wrap(Object value) {
            return new Code(value);
        }

        static int checked(String text) {
            return Objects.requireNonNull(text).length();
        }

        void hold(Object value) {
            held = value;
        }
    }

    private static JvmMethod method(String name) {
        return JvmMethod.parse(name.contains(".") ? name : CODE + " " + name);
    }

    private Site site(Site parent, int offset, String callee, Outcome outcome, String reason) {
        int ordinal = sites.size() + 1;
        int depth = parent == null ? 1 : parent.depth() + 1;
        boolean isAccepted = outcome == Outcome.INLINED;
        sites.add(new Site(
                ordinal,
                ordinal,
                parent,
                depth,
                offset,
                null,
                method(callee),
                outcome,
                isAccepted,
                reason,
                null,
                null,
                null,
                null,
                null,
                null));
        return sites.get(ordinal - 1);
    }

    private Site inline(Site parent, int offset, String callee) {
        return site(parent, offset, callee, Outcome.INLINED, "inline (hot)");
    }

    private static byte[] classFile(String name) {
        try (InputStream in = Code.class.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
            return in == null ? null : in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Description describe(String root, Site site) {
        Tree tree = new Tree(1, method(root), 0, 0, sites);
        return new SiteFeatures()
                .of(SiteFeaturesTest::classFile, tree, any -> true)
                .get(site.ordinal());
    }

    private static void assertHas(Description site, String expected) {
        for (String pair : expected.split(" ", -1)) {
            String[] parts = pair.split("=", -1);
            assertThat(site.values()).containsEntry(parts[0], Double.valueOf(parts[1]));
        }
    }

    @Test
    void aConstantReachesTheCalleeThroughAnInlineAndRulesOutItsBranches() {
        String root = "passOn (" + SELF + ")V";
        String middle = "middle (" + SELF + "I)V";
        String leaf = "leaf (" + SELF + "I)I";
        Site constant = inline(inline(null, 2, middle), 4, leaf);
        site(null, 7, "java.lang.Object hashCode ()I", Outcome.REFUSED, "virtual call");
        Site varying = inline(inline(null, 10, middle), 4, leaf);

        assertHas(
                describe(root, constant),
                "instructions=5 constant_args=1 branches=0 returns=1 constant_returns=1 calls=0 allocations=0"
                        + " result_unused=1 calls_before=0 calls_after=2 inlines_before=1 same_callee_before=0");
        assertHas(
                describe(root, varying),
                "dead_instructions=0 constant_args=0 branches=3 calls=1 throwing_calls=1 intrinsic_calls=1 throws=1"
                        + " allocations=2 array_allocations=1 throwing_allocations=1 reference_stores=1 field_loads=1"
                        + " type_checks=1 divisions=1 null_checks=0 calls_before=1 calls_after=0 same_callee_before=1");
    }

    @Test
    void aRefusedSiteHasTheSameFeaturesAsAnInlinedOne() {
        String root = "loop (" + SELF + ")V";
        String leaf = "leaf (" + SELF + "I)I";
        Description inlined = describe(root, inline(null, 2, leaf));
        sites.clear();

        assertThat(describe(root, site(null, 2, leaf, Outcome.REFUSED, "too big")))
                .isEqualTo(inlined);
        assertHas(inlined, "in_loop=1 in_try=1 result_tested=1 result_unused=0 live_values=1 is_static=1 arg_count=2");
    }

    @Test
    void aNewObjectDiesAtTheLastCallThatTakesIt() {
        String root = "scratch (Ljava/lang/Object;)V";
        Site constructor = inline(null, 4, "<init> ()V");
        Site hold = inline(null, 8, "hold (Ljava/lang/Object;)V");

        assertHas(describe(root, constructor), "is_constructor=1 fresh_args=1 dying_args=0");
        assertHas(describe(root, hold), "is_virtual=1 dying_args=1 fresh_reference_stores=1 reference_stores=0");
    }

    @Test
    void aConstructorsStoreNeedsBarriersUntilTheCallBeforeItIsInlined() {
        String root = "wrap (Ljava/lang/Object;)" + SELF;
        Site constructor = inline(null, 5, "<init> (Ljava/lang/Object;)V");
        Site object = inline(constructor, 1, "java.lang.Object <init> ()V");
        Site lambda = inline(null, 99, "a.B$$Lambda/0x0000000042045678 <init> (JLjava/lang/Object;)V");

        assertHas(describe(root, constructor), "reference_stores=1 fresh_reference_stores=0 freed_stores=0");
        assertHas(describe(root, object), "instructions=1 freed_stores=1 dying_args=0");
        assertHas(describe(root, lambda), "calls=1 field_stores=2 reference_stores=1");
    }

    @Test
    void aResultThatWasTestedNeedsNoNullCheck() {
        Site site = inline(null, 1, "java.util.Objects requireNonNull (Ljava/lang/Object;)Ljava/lang/Object;");

        assertHas(describe("checked (Ljava/lang/String;)I", site), "non_null_returns=1 result_cast=1 freed_checks=1");
    }

    @Test
    void forceInlineComesFromTheClassFileAndIsUnknownWithoutOne() {
        String root = "scratch (Ljava/lang/Object;)V";
        Site marked = site(null, 4, "java.util.Objects checkIndex (II)I", Outcome.REFUSED, "disallowed by ciReplay");
        Site hidden = site(null, 99, "a.B$$Lambda/0x0000000042045678 run ()V", Outcome.REFUSED, "too big");

        assertThat(describe(root, marked).isForceInline()).isTrue();
        assertThat(describe(root, inline(null, 4, "<init> ()V")).isForceInline())
                .isFalse();
        assertThat(describe(root, hidden))
                .isEqualTo(new Description(
                        null, Map.of("calls_before", 1.0, "inlines_before", 0.0, "same_callee_before", 0.0)));
    }
}
