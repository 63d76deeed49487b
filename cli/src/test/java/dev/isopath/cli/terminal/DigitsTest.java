package dev.isopath.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DigitsTest {
    @ParameterizedTest
    @CsvSource({
        "5.7818244079, 0.00012345, 5.78182, 0.00012",
        "5.7818244079, 0.00999, 5.782, 0.010",
        "-1234567.891, 1234.4, -1234568, 1234",
        "0.0000001, 0.5, 0.00, 0.50",
        "-0.0001, 0.5, 0.00, 0.50",
        "10.450583572185565, 0, 10.450584, 0",
        "123456789.126, 0, 123456789.13, 0",
        "3, 0, 3, 0",
        "-0.0, 0, 0, 0",
        "0.00019876543219, 0, 0.00019876543, 0",
        "1.23456e-30, 2.5e-33, 1.2346e-30, 2.5e-33",
        "5.7818244079123456, 1e-16, 5.7818244, 1.0e-16",
        "1.5e300, 1e297, 1.5e300, 1e297",
        "Infinity, NaN, out of range, out of range"
    })
    void theErrorDecidesTheDigits(double value, double error, String shownValue, String shownError) {
        assertThat(Digits.value(value, error)).isEqualTo(shownValue);
        assertThat(Digits.error(error)).isEqualTo(shownError);
    }
}
