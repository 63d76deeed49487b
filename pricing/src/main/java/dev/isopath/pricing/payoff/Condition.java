package dev.isopath.pricing.payoff;

/** Something that is true or false on each path, such as that a barrier was never hit. */
public interface Condition {
    /** Where the past makes this condition false, the other is not looked at, so its fixings may be missing. */
    Condition and(Condition other);

    /** Where the past makes this condition true, the other is not looked at. */
    Condition or(Condition other);

    Condition not();

    /** One value where the condition holds, and another where it does not. */
    Value choose(Value ifTrue, Value otherwise);
}
