/** What a policy is written against. A policy reads a {@link io.corewarden.api.ClusterView} and reports {@link io.corewarden.api.Findings}; the engine owns ladders, exemptions, budgets and dry runs, so no policy can forget them. Implement only {@link io.corewarden.api.PolicyFactory} and {@link io.corewarden.api.Policy}: the other interfaces gain methods as the product grows. */
@NullMarked
package io.corewarden.api;

import org.jspecify.annotations.NullMarked;
