/** What the readers of AWS's and Google's files share. */
@NullMarked
package org.slurmtwin.cloud.product;

import org.jspecify.annotations.NullMarked;
