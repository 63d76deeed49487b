package dev.isopath.api.internal.format;

import com.github.pjfanning.xlsx.StreamingReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.Workbook;

/** An open .xlsx file, Transitional or Strict. Its shared text is held in memory, and its sheets are streamed. */
public final class XlsxFile implements Closeable {
    private final Workbook workbook;
    private final Recalculation recalculation;
    private final List<Worksheet> sheets;

    public XlsxFile(Path file) {
        workbook = StreamingReader.builder().open(file.toFile());
        recalculation = new Recalculation(file);
        WorkbookValues values = new WorkbookValues(recalculation);
        sheets = IntStream.range(0, workbook.getNumberOfSheets())
                .mapToObj(index -> new Worksheet(
                        workbook.getSheetAt(index),
                        workbook.isSheetHidden(index) || workbook.isSheetVeryHidden(index),
                        values))
                .toList();
    }

    public List<Worksheet> sheets() {
        return sheets;
    }

    @Override
    public void close() throws IOException {
        try (recalculation) {
            workbook.close();
        }
    }
}
