/**
 * What a policy is written against. It needs the JDK alone.
 *
 * <p>A policy reads a {@link io.corewarden.api.ClusterView} and reports {@link io.corewarden.api.Findings}. The engine
 * turns findings into decisions: it owns ladders, all-clears, exemptions, budgets and dry runs, so no policy can forget
 * them.
 *
 * <h2>What you implement, and what you only call</h2>
 *
 * <p>Implement {@link io.corewarden.api.PolicyFactory} and {@link io.corewarden.api.Policy}. They gain only default
 * methods. The engine implements every other interface, and any release may add methods to those and constants to the
 * enums. So do not implement them, not even in tests, for which there is the test kit; and give each {@code switch} a
 * default.
 *
 * <h2>Life cycle</h2>
 *
 * <ol>
 *   <li>The factory is found by {@link java.util.ServiceLoader} and made anew at every load and reload. Its jar has a
 *       class loader of its own.
 *   <li>{@link io.corewarden.api.PolicyFactory#create create} is called whenever the configuration is checked, loaded or
 *       reloaded. Its result may never be used.
 *   <li>{@link io.corewarden.api.Policy#evaluate evaluate} is called about once a second, unless the scheduler's listing
 *       is stale. It is also called in observe mode and while the engine is paused.
 *   <li>A policy is dropped without notice, at a reload or when the engine stops. Nothing is closed, so open nothing.
 * </ol>
 *
 * <h2>Threading</h2>
 *
 * <p>A policy is never called while an earlier call to it is running, but it is not always called on the same thread,
 * and other policies run beside it. What the engine passes in, and all that is reached through it, belongs to that
 * call and that thread: keep none of it, and hand none of it to another thread. Views do not change during the call,
 * and their collections cannot be modified.
 *
 * <h2>Values</h2>
 *
 * <p>Nothing is null. What is not known is an empty {@link java.util.Optional} or is left out of a list; it is never
 * zero. Names of jobs and programs are chosen by users, so pass them as arguments and never as a format.
 */
@NullMarked
package io.corewarden.api;

import org.jspecify.annotations.NullMarked;
