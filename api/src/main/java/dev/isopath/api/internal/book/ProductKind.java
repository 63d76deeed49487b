package dev.isopath.api.internal.book;

import dev.isopath.api.internal.table.Choices;
import java.util.Locale;

/** What the product column may say. */
enum ProductKind {
    EUROPEAN,
    DIGITAL,
    ASIAN,
    BARRIER,
    TOUCH,
    LOOKBACK,
    AUTOCALLABLE;

    static final Choices<ProductKind> CHOICES = Choices.of(EUROPEAN, "european european_option vanilla vanilla_option")
            .or(DIGITAL, "digital digital_option binary cash_or_nothing")
            .or(ASIAN, "asian asian_option")
            .or(BARRIER, "barrier barrier_option")
            .or(TOUCH, "touch touch_option one_touch no_touch double_one_touch double_no_touch")
            .or(LOOKBACK, "lookback lookback_option")
            .or(AUTOCALLABLE, "autocallable autocall autocallable_note");

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
