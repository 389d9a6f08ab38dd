/** What a configuration means, apart from how it is written. */
@NullMarked
package org.slurmtwin.conf.canonical;

import org.jspecify.annotations.NullMarked;
