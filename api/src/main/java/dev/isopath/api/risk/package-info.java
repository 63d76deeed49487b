/** Books as positions for risk, and scenarios, risk, exposure and stress as tables. */
@NullMarked
package dev.isopath.api.risk;

import org.jspecify.annotations.NullMarked;
