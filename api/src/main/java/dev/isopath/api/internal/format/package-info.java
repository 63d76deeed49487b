/** Reads workbooks, Arrow and folders of parts as rows of values. It knows nothing of what columns mean. */
@NullMarked
package dev.isopath.api.internal.format;

import org.jspecify.annotations.NullMarked;
