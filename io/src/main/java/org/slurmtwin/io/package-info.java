/** Reading and writing files, for slurmtwin's own modules. Not part of the API. */
@NullMarked
package org.slurmtwin.io;

import org.jspecify.annotations.NullMarked;
