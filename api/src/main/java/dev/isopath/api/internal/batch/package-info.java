/** What a run keeps on disk or sends to other machines. */
@NullMarked
package dev.isopath.api.internal.batch;

import org.jspecify.annotations.NullMarked;
