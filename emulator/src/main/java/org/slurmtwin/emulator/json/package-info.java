/** The JSON documents that slurmrestd serves and that the commands print for {@code --json}. */
@NullMarked
package org.slurmtwin.emulator.json;

import org.jspecify.annotations.NullMarked;
