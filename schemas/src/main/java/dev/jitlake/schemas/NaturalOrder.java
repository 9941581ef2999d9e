package dev.jitlake.schemas;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The order in which people read dates, numbers, versions and names: {@code build-9} before {@code build-10}. */
public final class NaturalOrder {
    private static final Pattern TOKEN = Pattern.compile(
            "(?<digits>[0-9]+)|(?<early>(?<=[0-9])[-.~]?(?i:alpha|beta|dev|ea|preview|pre|rc|snapshot)(?![a-zA-Z]))|(?s:.)");
    private static final Pattern NUMBER = Pattern.compile("-?[0-9]+(\\.([0-9]|[0-9]+[1-9]))?");
    /** Commit hashes, and dates whose day and month may stand either way. */
    private static final Pattern UNORDERED =
            Pattern.compile("(?=.*[a-f])[0-9a-f]{7,64}|[0-9]{1,2}[-./][0-9]{1,2}[-./](19|20)[0-9]{2}");
    /** Such as b1000234, which would pass for a hash. */
    private static final Pattern SERIAL = Pattern.compile("[a-f]?[0-9]+");

    /** The kinds of token in their order, so that 21-ea stands before 21, and that before 21.0.1. */
    private enum Kind {
        EARLY,
        END,
        NUMBER,
        CHARACTER
    }

    private record Token(Kind kind, BigInteger number, String text) {
        static final Comparator<Token> ORDER =
                Comparator.comparing(Token::kind).thenComparing(Token::number).thenComparing(Token::text);
    }

    private NaturalOrder() {}

    /** The distinct values in order. Those that have none of their own, such as commit hashes, keep the given one. */
    public static List<String> sorted(Collection<String> given) {
        List<String> values = given.stream().distinct().toList();
        List<String> named =
                values.stream().filter(SERIAL.asMatchPredicate().negate()).toList();
        if (!named.isEmpty() && named.stream().allMatch(UNORDERED.asMatchPredicate())) {
            return values;
        }
        Comparator<String> order = areFractions(values)
                ? Comparator.comparing(BigDecimal::new)
                : Comparator.comparing(NaturalOrder::tokens, (a, b) -> Arrays.compare(a, b, Token.ORDER));
        return values.stream()
                .sorted(order.thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    /** 1.9 and 1.11 are versions, and so are 0.9 and 0.10, but 0.25 and 0.5 are not. */
    private static boolean areFractions(List<String> values) {
        return values.stream().allMatch(NUMBER.asMatchPredicate())
                && values.stream().anyMatch(value -> value.startsWith("-") || value.startsWith("0."));
    }

    private static Token[] tokens(String value) {
        List<Token> tokens = new ArrayList<>();
        for (Matcher token = TOKEN.matcher(value); token.find(); ) {
            tokens.add(
                    token.group("digits") != null
                            ? new Token(Kind.NUMBER, new BigInteger(token.group()), "")
                            : new Token(
                                    token.group("early") != null ? Kind.EARLY : Kind.CHARACTER,
                                    BigInteger.ZERO,
                                    token.group().toLowerCase(Locale.ROOT)));
        }
        tokens.add(new Token(Kind.END, BigInteger.ZERO, ""));
        return tokens.toArray(Token[]::new);
    }
}
