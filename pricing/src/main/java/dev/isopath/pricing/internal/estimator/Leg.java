package dev.isopath.pricing.internal.estimator;

import dev.isopath.pricing.internal.contract.LiveGraph;
import dev.isopath.pricing.internal.contract.LiveTrade;
import dev.isopath.pricing.internal.contract.Observable;
import dev.isopath.pricing.internal.contract.Window;
import dev.isopath.pricing.internal.graph.Constant;
import dev.isopath.pricing.internal.graph.LinearForm;
import dev.isopath.pricing.internal.graph.Node;
import dev.isopath.pricing.internal.graph.Operation;
import dev.isopath.pricing.internal.graph.Statistic;
import dev.isopath.pricing.internal.market.TimeGrid;
import dev.isopath.pricing.internal.market.TradeMarket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One part of a trade that is a sum of simple payoffs. With L a constant plus weighted observables, a forward pays L, an option
 * max(L, 0), and a digital 1 if L is above 0.
 *
 * @param payment years from today
 * @param units how many are held; negative for a short leg
 */
public record Leg(Kind kind, double payment, double units, double constant, List<Term> terms) {
    /** What a leg pays. */
    public enum Kind {
        FORWARD,
        OPTION,
        DIGITAL
    }

    /** One observable of L. */
    public record Term(Observable leaf, double weight) {}

    /**
     * A trade's legs, unless it has a barrier or nests one option in another. Each payment gives a forward, perhaps of nothing,
     * and max(a, b) is written as a + max(b - a, 0).
     */
    public static Optional<List<Leg>> of(LiveGraph graph) {
        if (!graph.hitPayments().isEmpty()) return Optional.empty();
        List<Leg> legs = new ArrayList<>();
        for (LiveGraph.Payment payment : graph.payments()) {
            LinearForm amount = LinearForm.of(payment.amount());
            Node linear = new Constant(amount.constant());
            for (Map.Entry<Node, Double> part : amount.terms().entrySet()) {
                double units = part.getValue();
                if (!(part.getKey() instanceof Operation operation)) {
                    linear = linear.plus(part.getKey().times(units));
                    continue;
                }
                Node a = operation.left();
                Node b = operation.right();
                Optional<Leg> leg = switch (operation.operator()) {
                    case MAX -> of(Kind.OPTION, payment.time(), units, b.minus(a));
                    case MIN -> of(Kind.OPTION, payment.time(), -units, a.minus(b));
                    case ABOVE -> of(Kind.DIGITAL, payment.time(), units, a.minus(b));
                    default -> Optional.empty();
                };
                if (leg.isEmpty()) return Optional.empty();
                legs.add(leg.get());
                if (leg.get().kind == Kind.OPTION) linear = linear.plus(a.times(units));
            }
            Optional<Leg> forward = of(Kind.FORWARD, payment.time(), 1, linear);
            if (forward.isEmpty()) return Optional.empty();
            // A forward is split by observable, since each may need another formula.
            legs.add(new Leg(Kind.FORWARD, payment.time(), 1, forward.get().constant, List.of()));
            forward.get().terms.forEach(term -> legs.add(new Leg(Kind.FORWARD, payment.time(), 1, 0, List.of(term))));
        }
        return Optional.of(legs);
    }

    private static Optional<Leg> of(Kind kind, double payment, double units, Node node) {
        LinearForm form = LinearForm.of(node);
        List<Term> terms = new ArrayList<>();
        for (Map.Entry<Node, Double> term : form.terms().entrySet()) {
            if (!(term.getKey() instanceof Observable leaf) || leaf.statistic() == Statistic.SURVIVAL)
                return Optional.empty();
            terms.add(new Term(leaf, term.getValue()));
        }
        return Optional.of(new Leg(kind, payment, units, form.constant(), terms));
    }

    /** What an undiscounted unit is multiplied by. */
    public double factor(TradeMarket market) {
        return units * market.discount(payment);
    }

    /** What it pays for sure, if it observes nothing. */
    public double cash() {
        return switch (kind) {
            case FORWARD -> constant;
            case OPTION -> Math.max(constant, 0);
            case DIGITAL -> constant > 0 ? 1 : 0;
        };
    }

    public List<Window> windows() {
        return terms.stream().map(term -> term.leaf.window()).toList();
    }

    /** The times that this leg of a trade needs. */
    public TimeGrid timeGrid(LiveTrade trade) {
        return Window.timeGrid(windows(), trade.graph().time(), trade.market());
    }

    /** Whether it is on a single observable, of one of some statistics. It then has a sign, a strike and a size. */
    public boolean isOnOne(Statistic... statistics) {
        return terms.size() == 1 && List.of(statistics).contains(leaf().statistic());
    }

    public Observable leaf() {
        return terms.get(0).leaf;
    }

    /** 1 for a call and -1 for a put, where L is sign x size x (observable - strike). */
    public double sign() {
        return Math.signum(terms.get(0).weight);
    }

    public double size() {
        return Math.abs(terms.get(0).weight);
    }

    public double strike() {
        return -constant / terms.get(0).weight + 0.0;
    }

    /** Years over which its value changes shape. For an average that is about the time to the middle of what is left of it. */
    public double horizon() {
        return terms.stream().mapToDouble(term -> horizon(term.leaf)).min().orElseThrow();
    }

    public static double horizon(Observable leaf) {
        Window window = leaf.window();
        boolean averages = leaf.statistic() == Statistic.AVERAGE || leaf.statistic() == Statistic.GEOMETRIC_AVERAGE;
        return averages ? (window.start() + 2 * window.end()) / 6 : window.end();
    }
}
