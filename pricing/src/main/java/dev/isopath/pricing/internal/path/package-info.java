/** The generic estimator: it evolves paths and lets the product pay on them. It serves every product and model. */
@NullMarked
package dev.isopath.pricing.internal.path;

import org.jspecify.annotations.NullMarked;
