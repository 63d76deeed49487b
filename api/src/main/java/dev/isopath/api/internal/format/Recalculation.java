package dev.isopath.api.internal.format;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.poi.ooxml.util.DocumentHelper;
import org.apache.poi.openxml4j.exceptions.InvalidFormatException;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackageAccess;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellValue;
import org.apache.poi.ss.usermodel.FormulaEvaluator;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.xml.sax.SAXException;

/**
 * Decides whether the value saved with a formula is its result. Programs that write workbooks do not calculate: they
 * save nothing, or 0, and ask the spreadsheet to calculate on loading. Such a value counts only if POI calculates the
 * same. POI's own result is never used, since it may differ from the spreadsheet's, and between days and machines.
 */
final class Recalculation implements Closeable {
    /** Calculating needs the whole workbook in memory, at some hundreds of times its packed size. */
    private static final long LARGEST_FILE = 1 << 20;

    private static final double RELATIVE_TOLERANCE = 1e-12;
    private static final Pattern WORKBOOK_PART = Pattern.compile("(?i).*/workbook\\d*\\.xml");

    private final Path file;
    private @Nullable OPCPackage parts;
    private boolean requested;
    private boolean loaded;
    private Optional<Calculator> calculator = Optional.empty();

    private record Calculator(XSSFWorkbook workbook, FormulaEvaluator evaluator) {}

    Recalculation(Path file) {
        this.file = file;
    }

    /** The saved value is a number, a boolean, text, or null if there is none. */
    boolean isReliable(Cell formula, @Nullable Object saved) {
        try {
            if (parts == null) {
                parts = OPCPackage.open(file.toFile(), PackageAccess.READ);
                requested = asksToBeCalculated(parts);
            }
            if (saved != null && !requested) return true;
            return Files.size(file) <= LARGEST_FILE
                    && calculate(parts, formula)
                            .filter(result -> agree(result, saved == null ? "" : saved))
                            .isPresent();
        } catch (IOException | InvalidFormatException | SAXException failure) {
            throw new UncheckedIOException(new IOException(failure));
        }
    }

    private static boolean asksToBeCalculated(OPCPackage parts)
            throws IOException, InvalidFormatException, SAXException {
        for (PackagePart part : parts.getPartsByName(WORKBOOK_PART)) {
            try (InputStream xml = part.getInputStream()) {
                if (DocumentHelper.readDocument(xml)
                                .getElementsByTagNameNS("*", "calcPr")
                                .item(0)
                        instanceof Element settings) {
                    return Set.of("1", "true").contains(settings.getAttribute("fullCalcOnLoad"));
                }
            }
        }
        return false;
    }

    private Optional<CellValue> calculate(OPCPackage parts, Cell formula) throws IOException {
        try {
            if (!loaded) {
                loaded = true;
                XSSFWorkbook workbook = new XSSFWorkbook(parts);
                calculator = Optional.of(
                        new Calculator(workbook, workbook.getCreationHelper().createFormulaEvaluator()));
            }
            return calculator.map(whole -> whole.evaluator()
                    .evaluate(whole.workbook()
                            .getSheet(formula.getSheet().getSheetName())
                            .getRow(formula.getRowIndex())
                            .getCell(formula.getColumnIndex())));
        } catch (RuntimeException beyondPoi) {
            // An add-in's function, a link to another file, or the Strict format.
            return Optional.empty();
        }
    }

    private static boolean agree(CellValue result, Object saved) {
        return switch (result.getCellType()) {
            case NUMERIC ->
                saved instanceof Double number
                        && Math.abs(number - result.getNumberValue()) <= RELATIVE_TOLERANCE * Math.abs(number);
            case STRING -> saved.equals(result.getStringValue());
            case BOOLEAN -> saved.equals(result.getBooleanValue());
            default -> false;
        };
    }

    @Override
    public void close() {
        if (parts != null) parts.revert();
    }
}
