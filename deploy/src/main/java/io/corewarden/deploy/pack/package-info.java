/** Makes the .deb, the .rpm and the tarballs from what the other modules have built. */
@NullMarked
package io.corewarden.deploy.pack;

import org.jspecify.annotations.NullMarked;
