/** What the commands that report share: their options, columns and times. */
@NullMarked
package org.slurmtwin.emulator.format;

import org.jspecify.annotations.NullMarked;
