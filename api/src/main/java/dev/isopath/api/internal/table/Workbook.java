package dev.isopath.api.internal.table;

import dev.isopath.api.InputException;
import dev.isopath.api.internal.format.Worksheet;
import dev.isopath.api.internal.format.XlsxFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Finds tables among the sheets of a workbook. A hidden sheet is often an old copy, so it is never read. */
final class Workbook implements Document {
    private final String name;
    private final XlsxFile file;
    private final List<Worksheet> visible;
    private final List<Worksheet> hidden;

    private Workbook(String name, XlsxFile file) {
        this.name = name;
        this.file = file;
        visible = file.sheets().stream().filter(sheet -> !sheet.isHidden()).toList();
        hidden = file.sheets().stream().filter(Worksheet::isHidden).toList();
    }

    static Document open(Path file, String name) {
        try {
            return new Workbook(name, new XlsxFile(file));
        } catch (RuntimeException failure) {
            throw new InputException(
                    name + " is an archive, but cannot be read as an .xlsx workbook" + Sheet.detail(failure)
                            + ": save it as .xlsx or CSV",
                    failure);
        }
    }

    @Override
    public Map<String, Sheet> namedSheets() {
        Map<String, Sheet> sheets = new LinkedHashMap<>();
        for (Worksheet sheet : visible) sheets.put(sheet.name(), rows(sheet, Worksheet.MergeCheck.NONE));
        return sheets;
    }

    @Override
    public void refuseIfOnlyHidden(InputLayout layout) {
        if (named(visible, layout).isEmpty()) refuseHidden(named(hidden, layout), layout);
    }

    /** The sheet that is named for the table, or else the only one with its columns. */
    @Override
    public Sheet sheet(InputLayout layout) {
        List<Worksheet> found = candidates(visible, layout);
        if (found.size() > 1) {
            throw new InputException(name + " has several sheets that could be the " + layout.name() + " ("
                    + found.stream().map(sheet -> Words.quote(sheet.name())).collect(Collectors.joining(", "))
                    + "): name just one of them " + layout.name());
        }
        if (found.isEmpty()) refuseHidden(candidates(hidden, layout), layout);
        if (visible.isEmpty()) throw new InputException(name + " has no sheet");
        Worksheet sheet = (found.isEmpty() ? visible : found).get(0);
        Sheet unchecked = rows(sheet, Worksheet.MergeCheck.NONE);
        InputColumn id = layout.column("id");
        if (id == null) return unchecked;
        return unchecked
                .findHeader(layout)
                .map(header -> rows(sheet, oneRowEach(header, id, unchecked)))
                .orElse(unchecked);
    }

    /** Rows under one merged id are one trade. Read a row at a time, it would be counted twice. */
    private static Worksheet.MergeCheck oneRowEach(Header header, InputColumn id, Sheet sheet) {
        return (column, firstRow, row) -> {
            if (firstRow > header.lineNumber()
                    && Arrays.stream(header.positions(id)).anyMatch(position -> position == column)) {
                throw new InputException(sheet.locate(row) + " shares a merged " + Words.quote(header.name(column))
                        + " with row " + firstRow + ": give each trade one row, and each row its own id");
            }
        };
    }

    private List<Worksheet> candidates(List<Worksheet> sheets, InputLayout layout) {
        List<Worksheet> named = named(sheets, layout);
        if (!named.isEmpty()) return named;
        return sheets.stream()
                .filter(sheet -> rows(sheet, Worksheet.MergeCheck.NONE)
                        .findHeader(layout)
                        .filter(header -> header.hasRequired() && (layout.wide() || header.knownColumns() > 1))
                        .isPresent())
                .toList();
    }

    private static List<Worksheet> named(List<Worksheet> sheets, InputLayout layout) {
        return sheets.stream().filter(sheet -> layout.isCalled(sheet.name())).toList();
    }

    private void refuseHidden(List<Worksheet> sheets, InputLayout layout) {
        if (sheets.isEmpty()) return;
        throw new InputException(place(sheets.get(0)) + " is hidden: unhide it if it is the " + layout.name()
                + " table, or else remove it");
    }

    private Sheet rows(Worksheet sheet, Worksheet.MergeCheck check) {
        return new Sheet(place(sheet), Sheet.Kind.WORKBOOK, () -> sheet.open(check));
    }

    private String place(Worksheet sheet) {
        return name + ", sheet " + Words.quote(sheet.name());
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
