package dev.isopath.api.internal.format;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Date1904Support;
import org.apache.poi.ss.usermodel.DateUtil;
import org.jspecify.annotations.Nullable;

/** The values of a workbook's cells. A number's format says whether it is a date or a percentage. */
final class WorkbookValues {
    /** Quoted text and escaped characters, which a format shows without scaling the number. */
    private static final Pattern FORMAT_LITERALS = Pattern.compile("\"[^\"]*\"|[\\\\_*].");

    private enum Shown {
        NUMBER,
        PERCENTAGE,
        DATE
    }

    private final Recalculation recalculation;
    private final Map<Short, Shown> styles = new HashMap<>();

    WorkbookValues(Recalculation recalculation) {
        this.recalculation = recalculation;
    }

    /** Null for a blank. A formula with no reliable value gives text that no column takes for a term or a blank. */
    @Nullable
    Object get(Cell cell) {
        CellType type = cell.getCellType();
        boolean formula = type == CellType.FORMULA;
        if (formula) type = cell.getCachedFormulaResultType();
        Object saved = saved(cell, type);
        if (formula && type != CellType.ERROR && !recalculation.isReliable(cell, saved)) {
            return "=(the formula in " + cell.getAddress() + " was never calculated)";
        }
        if (saved instanceof Double number) return shown(number, cell);
        return "".equals(saved) ? null : saved;
    }

    private static @Nullable Object saved(Cell cell, CellType type) {
        return switch (type) {
            case NUMERIC -> number(cell);
            case STRING -> cell.getStringCellValue();
            case BOOLEAN -> cell.getBooleanCellValue();
            case ERROR -> cell.getStringCellValue().replaceFirst("^ERROR: *#?", "#");
            default -> null;
        };
    }

    private static @Nullable Double number(Cell cell) {
        try {
            return cell.getNumericCellValue();
        } catch (NumberFormatException notANumber) {
            if (cell.getStringCellValue().isEmpty()) return null;
            throw notANumber;
        }
    }

    private Object shown(double number, Cell cell) {
        CellStyle style = cell.getCellStyle();
        if (style == null) return number;
        return switch (styles.computeIfAbsent(style.getIndex(), index -> shown(style))) {
            case NUMBER -> number;
            case PERCENTAGE -> new Percentage(number);
            case DATE -> date(number, cell);
        };
    }

    /** Up to 60 a number is a time of day, or precedes the 29 February 1900 that spreadsheets believe in. */
    private static Object date(double serial, Cell cell) {
        if (!(serial > 60 && serial < 1e6)) return serial;
        boolean from1904 = ((Date1904Support) cell.getSheet().getWorkbook()).isDate1904();
        return DateUtil.getLocalDateTime(serial, from1904, true);
    }

    private static Shown shown(CellStyle style) {
        int id = style.getDataFormat();
        String format = style.getDataFormatString();
        // POI does not know the East Asian date formats that ECMA-376 builds in.
        boolean eastAsianDate = (id >= 27 && id <= 31) || id == 36 || (id >= 50 && id <= 58);
        if (eastAsianDate || DateUtil.isADateFormat(id, format)) return Shown.DATE;
        return format != null && FORMAT_LITERALS.matcher(format).replaceAll("").contains("%")
                ? Shown.PERCENTAGE
                : Shown.NUMBER;
    }
}
