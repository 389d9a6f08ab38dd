/** HTTP, threads and secrets, as this module's parts share them. Not a promised API. */
@NullMarked
package org.slurmtwin.live.internal;

import org.jspecify.annotations.NullMarked;
