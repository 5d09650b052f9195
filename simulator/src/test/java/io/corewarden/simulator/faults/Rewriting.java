package io.corewarden.simulator.faults;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Loads a second copy of the services and the simulation, in which every {@link Cut} is wired to the {@link
 * Switchboard}. So the product has no switch, and one warmed-up copy serves for all rails.
 */
final class Rewriting extends ClassLoader {

    private static final String ROOT = "io.corewarden.";
    private static final List<String> COPIED = Stream.of("aggregator.", "engine.", "executor.", "simulator.")
            .map(ROOT::concat)
            .toList();
    private static final String SWITCHBOARD = Type.getInternalName(Switchboard.class);

    private final Set<Cut> wired = new HashSet<>();

    Rewriting() {
        super(Rewriting.class.getClassLoader());
    }

    /** Whether the product still has what the cut names. */
    boolean finds(Cut cut) throws ClassNotFoundException {
        loadClass(ROOT + cut.type());
        return wired.contains(cut);
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (COPIED.stream().noneMatch(name::startsWith) || name.equals(Switchboard.class.getName())) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        try (InputStream in = getParent().getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] bytes = in.readAllBytes();
            for (int cut = 0; cut < Switchboard.CUTS.size(); cut++) {
                if (name.equals(ROOT + Switchboard.CUTS.get(cut).type())) {
                    bytes = wire(bytes, cut);
                }
            }
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private byte[] wire(byte[] bytes, int cut) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        new ClassReader(bytes)
                .accept(
                        new ClassVisitor(Opcodes.ASM9, writer) {
                            @Override
                            public MethodVisitor visitMethod(
                                    int access, String name, String descriptor, String signature, String[] thrown) {
                                MethodVisitor method = super.visitMethod(access, name, descriptor, signature, thrown);
                                return Switchboard.CUTS.get(cut).isIn(name)
                                        ? new Wiring(method, cut, Type.getReturnType(descriptor))
                                        : method;
                            }
                        },
                        0);
        return writer.toByteArray();
    }

    private final class Wiring extends MethodVisitor {

        private final int number;
        private final Cut cut;
        private final Type returned;

        Wiring(MethodVisitor next, int number, Type returned) {
            super(Opcodes.ASM9, next);
            this.number = number;
            this.cut = Switchboard.CUTS.get(number);
            this.returned = returned;
        }

        @Override
        public void visitCode() {
            super.visitCode();
            if (cut.callee() == null && returned.getSort() == Type.VOID) {
                Label body = new Label();
                mv.visitLdcInsn(number);
                mv.visitMethodInsn(Opcodes.INVOKESTATIC, SWITCHBOARD, "isMade", "(I)Z", false);
                mv.visitJumpInsn(Opcodes.IFEQ, body);
                mv.visitInsn(Opcodes.RETURN);
                mv.visitLabel(body);
                mv.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
                // The body may begin with a frame of its own.
                mv.visitInsn(Opcodes.NOP);
                wired.add(cut);
            }
        }

        @Override
        public void visitInsn(int opcode) {
            if (cut.callee() == null && opcode >= Opcodes.IRETURN && opcode <= Opcodes.ARETURN) {
                passThroughSwitchboard(returned);
            }
            super.visitInsn(opcode);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean ofInterface) {
            super.visitMethodInsn(opcode, owner, name, descriptor, ofInterface);
            if (name.equals(cut.callee())) {
                passThroughSwitchboard(Type.getReturnType(descriptor));
            }
        }

        private void passThroughSwitchboard(Type type) {
            Type boxed = switch (type.getSort()) {
                case Type.BOOLEAN -> Type.getType(Boolean.class);
                case Type.INT -> Type.getType(Integer.class);
                case Type.LONG -> Type.getType(Long.class);
                case Type.DOUBLE -> Type.getType(Double.class);
                default -> type;
            };
            String box = boxed.getInternalName();
            if (!boxed.equals(type)) {
                mv.visitMethodInsn(Opcodes.INVOKESTATIC, box, "valueOf", Type.getMethodDescriptor(boxed, type), false);
            }
            mv.visitLdcInsn(number);
            mv.visitMethodInsn(
                    Opcodes.INVOKESTATIC, SWITCHBOARD, "result", "(Ljava/lang/Object;I)Ljava/lang/Object;", false);
            mv.visitTypeInsn(Opcodes.CHECKCAST, box);
            if (!boxed.equals(type)) {
                mv.visitMethodInsn(
                        Opcodes.INVOKEVIRTUAL,
                        box,
                        type.getClassName() + "Value",
                        Type.getMethodDescriptor(type),
                        false);
            }
            wired.add(cut);
        }
    }
}
