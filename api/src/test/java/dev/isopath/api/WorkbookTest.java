package dev.isopath.api;

import static dev.isopath.api.Inputs.DATED;
import static dev.isopath.api.Inputs.bytes;
import static dev.isopath.api.Inputs.content;
import static dev.isopath.api.Inputs.message;
import static dev.isopath.api.Inputs.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.SheetVisibility;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.ss.util.CellUtil;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookTest {
    private static final String CLEAN = """
            id,side,product,option_type,strike,spot,expiry,rate,volatility,dividend_yield
            a,short,european,call,1.125,1.125,2025-06-03,0.05,350%,0.02
            b,short,european,put,100,100,2025-06-03,0.05,0.2,
            """;

    private final XSSFWorkbook workbook = new XSSFWorkbook();
    private final Sheet sheet = workbook.createSheet("Options");

    /** The header is in row 3, and the trades in rows 4 and 5. */
    @BeforeEach
    void writeTheCleanBook() {
        LocalDate expiry = LocalDate.of(2025, 6, 3);
        write(sheet, 1, "Positions at the close");
        write(sheet, 3, (Object[]) CLEAN.lines().findFirst().orElseThrow().split(",", -1));
        write(sheet, 4, "a", "short", "european", "call", 1.125, 1.125, expiry, "0,05", 3.5, 0.02);
        write(sheet, 5, "b", "short", "european", "put", 100.0, 100.0, expiry, 0.05, 0.2);
        format("F4", "0.000 \"a day, in %\";[Red]0.000");
        format("G4", "[$-409]d\\-mmm\\-yy;@");
        format("G5", "dd/mm/yyyy");
        format("I4", "0%");
        write(workbook.createSheet("Notes"), 1, "Read me first");
        workbook.setSheetOrder("Notes", 0);
    }

    @Test
    void datesAndPercentagesAreReadAsTheyAreShown() throws IOException {
        assertClean(saved());
    }

    @ParameterizedTest
    @ValueSource(shorts = {14, 15, 22, 31, 58})
    void builtInDateFormatsAreDates(short id) throws IOException {
        cell("G4").getCellStyle().setDataFormat(id);
        assertClean(saved());
    }

    @Test
    void theStrictFormatIsRead() throws IOException {
        assertClean(edited(xml -> xml.replace(
                        "http://schemas.openxmlformats.org/spreadsheetml/2006/main",
                        "http://purl.oclc.org/ooxml/spreadsheetml/main")
                .replace(
                        "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
                        "http://purl.oclc.org/ooxml/officeDocument/relationships")
                .replace("extended-properties\" Target", "extendedProperties\" Target")
                .replace("<workbook ", "<workbook conformance=\"strict\" ")
                .replaceAll("(<c r=\"G[45]\")[^>]*( s=\"\\d+\")[^>]*><v>[^<]*", "$1$2 t=\"d\"><v>2025-06-03")));
    }

    @Test
    void aMergedCellGivesItsValueToAllThatItCovers() throws IOException {
        merge("B4:B5", "G4:G5", "E5:F5");
        assertClean(saved());
    }

    @Test
    void mergedTitlesCommentsAndTotalsStayOutOfTheTable() throws IOException {
        write(sheet, 6, "# checked");
        write(sheet, 7, "Total", "", "", "", 101.125);
        merge("A1:J1", "A6:J6", "A7:D7");
        assertClean(saved());
    }

    @Test
    void aHeaderMayTakeTwoRows() throws IOException {
        write(sheet, 2, "id", "side", "product", "option_type", "strike", "spot", "expiry", "Market");
        merge("A2:A3", "B2:B3", "C2:C3", "D2:D3", "E2:E3", "F2:F3", "G2:G3", "H2:J2");
        assertClean(saved());
    }

    @Test
    void aTradeThatIsTwoRowsTallIsOneTrade() throws IOException {
        for (char column = 'A'; column <= 'I'; column++) merge(column + "5:" + column + "6");
        assertClean(saved());
        cell("K6").setCellValue("a second line of comment");
        byte[] commented = saved();
        assertThatThrownBy(() -> read(commented)).hasMessageContaining("row 6 shares a merged 'id' with row 5");
    }

    @ParameterizedTest
    @EnumSource(names = {"HIDDEN", "VERY_HIDDEN"})
    void aHiddenSheetIsNeverTheBook(SheetVisibility visibility) throws IOException {
        Sheet old = workbook.cloneSheet(1, "Trades");
        old.getRow(3).getCell(4).setCellValue(2);
        workbook.setSheetVisibility(2, visibility);
        assertClean(saved());
        workbook.removeSheetAt(1);
        byte[] onlyHidden = saved();
        assertThatThrownBy(() -> read(onlyHidden)).hasMessageContaining("sheet 'Trades' is hidden");
    }

    @Test
    void aMarketsHiddenTableIsNeitherAppliedNorPassedOver(@TempDir Path folder) throws IOException {
        workbook.removeSheetAt(1);
        write(workbook.createSheet("assets"), 1, "underlying", "spot");
        write(workbook.getSheet("assets"), 2, "A", 100.0);
        write(workbook.createSheet("dividends"), 1, "underlying", "date", "amount");
        workbook.setSheetHidden(2, true);
        Path market = Files.write(folder.resolve("market.xlsx"), saved());
        assertThatThrownBy(() -> MarketData.read(market, DATED)).hasMessageContaining("sheet 'dividends' is hidden");
    }

    @Test
    void calculatedFormulasGiveTheirSavedValues() throws IOException {
        cell("J4").setCellFormula("H5-0.03+0*E4");
        cell("J4").setCellValue(0.02);
        cell("J5").setCellFormula("IF(E5>0,\"\",1)");
        cell("J5").setCellValue("");
        assertClean(saved());
        assertClean(edited(WorkbookTest::askToCalculate));
        assertClean(edited(xml -> xml.replace("H5-0.03+0*E4", "_xll.BDP(A4)")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<v/>", "<v>0</v>"})
    void aFormulaThatWasNeverCalculatedIsNeitherBlankNorZero(String value) throws IOException {
        for (String formula : List.of("0.01+0.01", "_xll.BDP(A4)")) {
            List<BookRow> rows =
                    read(edited(xml -> askToCalculate(xml.replace("<v>0.02</v>", "<f>" + formula + "</f>" + value))));
            assertThat(message(rows.get(0)))
                    .contains("sheet 'Options', row 4, column dividend_yield", "J4 was never calculated");
            assertThat(rows.get(1).trade()).isPresent();
        }
    }

    @Test
    void aFormulasErrorIsAFault() throws IOException {
        cell("J4").setCellFormula("1/0");
        workbook.getCreationHelper().createFormulaEvaluator().evaluateAll();
        assertThat(message(read(saved()).get(0))).contains("dividend_yield", "'#DIV/0!'");
    }

    @Test
    void aWorkbookThatUnpacksOutOfAllProportionIsRefused() throws IOException {
        byte[] bomb = edited(xml -> xml.replace("Read me first", "x".repeat(20 << 20)));
        assertThatThrownBy(() -> read(bomb))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("book.xlsx", "Zip bomb");
    }

    @Test
    void readingLeavesTheFileAsItWas(@TempDir Path folder) throws IOException {
        cell("J5").setCellFormula("\"\"");
        byte[] before = saved();
        Path file = Files.write(folder.resolve("book.xlsx"), before);
        assertThat(content(rows(TableSource.of(file)))).isEqualTo(content(rows(CLEAN)));
        assertThat(file).hasBinaryContent(before);
    }

    private static String askToCalculate(String xml) {
        return xml.replace("</sheets>", "</sheets><calcPr fullCalcOnLoad=\"1\"/>");
    }

    private static void assertClean(byte[] file) {
        assertThat(content(read(file))).isEqualTo(content(rows(CLEAN)));
    }

    private static List<BookRow> read(byte[] file) {
        return rows(bytes("book.xlsx", file));
    }

    private static void write(Sheet sheet, int number, Object... values) {
        Row row = sheet.createRow(number - 1);
        for (int column = 0; column < values.length; column++) {
            Cell cell = row.createCell(column);
            if (values[column] instanceof Double value) cell.setCellValue(value);
            else if (values[column] instanceof LocalDate date) cell.setCellValue(date);
            else cell.setCellValue((String) values[column]);
        }
    }

    private Cell cell(String address) {
        CellReference place = new CellReference(address);
        return CellUtil.getCell(CellUtil.getRow(place.getRow(), sheet), place.getCol());
    }

    private void format(String address, String format) {
        CellStyle style = workbook.createCellStyle();
        style.setDataFormat(workbook.createDataFormat().getFormat(format));
        cell(address).setCellStyle(style);
    }

    /** As a spreadsheet does, this keeps only the first cell's value. */
    private void merge(String... ranges) {
        for (String text : ranges) {
            CellRangeAddress range = CellRangeAddress.valueOf(text);
            range.forEach(address -> {
                if (!text.startsWith(address + ":")) cell(address.toString()).setBlank();
            });
            sheet.addMergedRegion(range);
        }
    }

    private byte[] saved() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        workbook.write(out);
        return out.toByteArray();
    }

    /** The workbook with each part's XML changed, for what POI does not write. */
    private byte[] edited(UnaryOperator<String> edit) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (ZipInputStream from = new ZipInputStream(new ByteArrayInputStream(saved()));
                ZipOutputStream to = new ZipOutputStream(out)) {
            for (ZipEntry part = from.getNextEntry(); part != null; part = from.getNextEntry()) {
                to.putNextEntry(new ZipEntry(part.getName()));
                to.write(edit.apply(new String(from.readAllBytes(), UTF_8)).getBytes(UTF_8));
            }
        }
        return out.toByteArray();
    }
}
