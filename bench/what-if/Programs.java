import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.javaparser.JavaParser;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import javax.xml.xpath.XPathFactory;
import org.jsoup.Jsoup;
import org.xml.sax.InputSource;
import org.yaml.snakeyaml.Yaml;

/** Keeps one library busy for a second or so, with the same made-up input each time. The argument names the library. */
public final class Programs {
    private static final Random RANDOM = new Random(1);

    public static void main(String[] args) throws Exception {
        long sum = switch (args[0]) {
            case "h2" -> h2();
            case "jackson" -> jackson();
            case "javaparser" -> javaparser();
            case "jsoup" -> jsoup();
            case "snakeyaml" -> snakeyaml();
            case "xml" -> xml();
            default -> throw new IllegalArgumentException("no program " + args[0]);
        };
        System.out.println(sum);
    }

    private static long h2() throws Exception {
        long sum = 0;
        try (var connection = DriverManager.getConnection("jdbc:h2:mem:");
                var statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t(id INT PRIMARY KEY, k INT, name VARCHAR); CREATE INDEX ON t(k)");
            for (int i = 0; i < 5000; i++) {
                statement.execute("INSERT INTO t VALUES (" + i + ", " + RANDOM.nextInt(300) + ", '" + word() + "')");
            }
            for (int i = 0; i < 8; i++) {
                var rows = statement.executeQuery("SELECT k, max(name) FROM t WHERE id > " + i + " GROUP BY k ORDER BY 2");
                while (rows.next()) {
                    sum += rows.getInt(1);
                }
            }
        }
        return sum;
    }

    private static long jackson() throws Exception {
        ObjectMapper mapper = new ObjectMapper();
        long sum = 0;
        for (int i = 0; i < 1500; i++) {
            String text = mapper.writerWithDefaultPrettyPrinter().writeValueAsString(tree(3));
            sum += mapper.readTree(text).toString().length() + mapper.readValue(text, Map.class).size();
        }
        return sum;
    }

    private static long javaparser() throws Exception {
        long sum = 0;
        for (String file : Files.readAllLines(Path.of("sources.txt"))) {
            sum += new JavaParser().parse(Path.of(file)).getResult().orElseThrow().toString().length();
        }
        return sum;
    }

    private static long jsoup() {
        long sum = 0;
        for (int i = 0; i < 400; i++) {
            var page = Jsoup.parse(markup(4));
            sum += page.select("div > span[title], li b").size() + page.outerHtml().length() + page.text().length();
        }
        return sum;
    }

    private static long snakeyaml() {
        Yaml yaml = new Yaml();
        long sum = 0;
        for (int i = 0; i < 400; i++) {
            sum += yaml.<Map<?, ?>>load(yaml.dump(tree(3))).size();
        }
        return sum;
    }

    private static long xml() throws Exception {
        var builder = DocumentBuilderFactory.newInstance().newDocumentBuilder();
        var path = XPathFactory.newInstance().newXPath().compile("count(//div/span[@title])");
        var transformer = TransformerFactory.newInstance().newTransformer();
        long sum = 0;
        for (int i = 0; i < 400; i++) {
            var document = builder.parse(new InputSource(new StringReader(markup(4))));
            StringWriter text = new StringWriter();
            transformer.transform(new DOMSource(document), new StreamResult(text));
            sum += path.evaluate(document).length() + text.toString().length();
        }
        return sum;
    }

    private static Map<String, Object> tree(int depth) {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put(word(), RANDOM.nextInt());
        map.put(word(), word());
        if (depth > 0) {
            map.put(word(), new ArrayList<>(List.of(tree(depth - 1), RANDOM.nextBoolean(), tree(depth - 1))));
        }
        return map;
    }

    private static String markup(int depth) {
        String tag = List.of("div", "span", "li", "b").get(RANDOM.nextInt(4));
        StringBuilder text = new StringBuilder("<" + tag + " title='" + word() + "'>" + word() + " &amp; ");
        for (int i = 0; depth > 0 && i < 3; i++) {
            text.append(markup(depth - 1));
        }
        return text.append("</").append(tag).append('>').toString();
    }

    private static String word() {
        return Integer.toString(RANDOM.nextInt(Integer.MAX_VALUE), 36);
    }
}
