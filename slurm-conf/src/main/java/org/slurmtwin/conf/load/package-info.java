/** Reads a file and its includes into lines, or says why it cannot. Not part of the API. */
@NullMarked
package org.slurmtwin.conf.load;

import org.jspecify.annotations.NullMarked;
