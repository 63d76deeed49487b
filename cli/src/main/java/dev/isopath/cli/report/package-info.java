/** Reports as single HTML files that work offline: a {@link dev.isopath.cli.report.Page} of tables and charts. */
@NullMarked
package dev.isopath.cli.report;

import org.jspecify.annotations.NullMarked;
