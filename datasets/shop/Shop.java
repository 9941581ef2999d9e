package shop;

/** Prices baskets, with three faults for the JIT to find, each beside a twin that is none. */
public final class Shop {
    interface Item {
        int price();
    }

    record Book(int pages) implements Item {
        public int price() { return pages / 8; }
    }

    record Fruit(int grams) implements Item {
        public int price() { return grams / 50; }
    }

    record Tool(int parts) implements Item {
        public int price() { return parts * 3; }
    }

    record Toy(int age) implements Item {
        public int price() { return age + 4; }
    }

    interface Tax {
        int on(int price);
    }

    record Full() implements Tax {
        public int on(int price) { return price / 5; }
    }

    record Reduced() implements Tax {
        public int on(int price) { return price / 20; }
    }

    record Amount(int net, int tax) {}

    record Receipt(long total, int items) {}

    static final Receipt[] RECEIPTS = new Receipt[64];

    static int price(Item item, Tax tax) {
        int net = item.price(); // megamorphic: four receivers
        Amount amount = new Amount(net, tax.on(net)); // removed, and a bimorphic call
        synchronized (amount) { // removed
            return amount.net() + amount.tax();
        }
    }

    static void file(long total, int items) {
        RECEIPTS[(int) total & 63] = new Receipt(total, items); // escapes
    }

    static int discount(int day) {
        if (day == 1) return 7; // each new day takes a branch that C2 left out: a deoptimization loop
        if (day == 2) return 2;
        if (day == 3) return 9;
        if (day == 4) return 3;
        if (day == 5) return 8;
        if (day == 6) return 4;
        if (day == 7) return 6;
        if (day == 8) return 5;
        if (day == 9) return 1;
        if (day == 10) return 7;
        if (day == 11) return 2;
        if (day == 12) return 3;
        return 0;
    }

    static long checkout(Item[] basket, Tax[] taxes, int day) {
        long total = 0;
        for (int i = 0; i < basket.length; i++) {
            total += price(basket[i], taxes[i & 1]);
            file(total, i);
        }
        return total - discount(day);
    }

    public static void main(String[] args) {
        Item[] basket = {new Book(320), new Fruit(900), new Tool(12), new Toy(6)};
        Tax[] taxes = {new Full(), new Reduced()};
        long total = 0;
        for (int day = 0; day < 13; day++) {
            total += open(basket, taxes, day);
        }
        System.out.println(total);
    }

    static long open(Item[] basket, Tax[] taxes, int day) {
        long total = 0;
        for (int customer = 0; customer < 3_000_000; customer++) {
            total += checkout(basket, taxes, day);
        }
        return total;
    }
}
