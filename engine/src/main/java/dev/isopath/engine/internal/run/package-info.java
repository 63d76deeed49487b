/** Spreads blocks of paths over threads, and adds up what they give in an order that threads cannot change. */
@NullMarked
package dev.isopath.engine.internal.run;

import org.jspecify.annotations.NullMarked;
