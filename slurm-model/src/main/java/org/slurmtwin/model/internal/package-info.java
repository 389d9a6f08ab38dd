/** What slurmtwin's own modules share. Not a promised API. */
@NullMarked
package org.slurmtwin.model.internal;

import org.jspecify.annotations.NullMarked;
