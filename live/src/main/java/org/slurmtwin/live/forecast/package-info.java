/** How a forecast is made, and tested against what then happened. */
@NullMarked
package org.slurmtwin.live.forecast;

import org.jspecify.annotations.NullMarked;
