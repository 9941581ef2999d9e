import dev.jitlake.api.Jitlake;
import java.nio.file.Path;

/** Takes a lake and a query, and prints the column {@code n} of the first row. */
public class Query {
    public static void main(String[] args) {
        try (Jitlake lake = Jitlake.open(Path.of(args[0]))) {
            System.out.println(lake.sql(args[1]).longs("n")[0]);
        }
    }
}
