import static jdk.internal.org.objectweb.asm.Opcodes.*;

import java.nio.file.*;
import java.util.*;
import jdk.internal.org.objectweb.asm.*;

/**
 * Copies a program's classes into the working folder, with a call of JudgeTracer at each
 * comparison. It adds no jump, so the classes' stack maps stay right.
 *
 * <p>usage: Instrumenter CLASS_FOLDER MAIN_CLASS
 */
public final class Instrumenter {
    private static final String TRACER = "JudgeTracer";
    private static final int MOST_SITES = 1000, MOST_KEYS = 16;
    private static final Set<String> SEARCHES =
            Set.of("startsWith", "endsWith", "contains", "indexOf", "lastIndexOf");
    private static int sites;

    public static void main(String[] args) throws Exception {
        Path folder = Paths.get(args[0]);
        Object[] files = Files.walk(folder).filter(p -> p.toString().endsWith(".class")).sorted().toArray();
        for (Object file : files) {
            Path copy = Paths.get(".").resolve(folder.relativize((Path) file));
            Files.createDirectories(copy.getParent());
            Files.write(copy, rewritten(Files.readAllBytes((Path) file), null));
        }
        byte[] tracer = Instrumenter.class.getResourceAsStream(TRACER + ".class").readAllBytes();
        Files.write(Paths.get(TRACER + ".class"), rewritten(tracer, args[1]));
    }

    /** With `main`, it is the tracer, which only needs to be told that. */
    private static byte[] rewritten(byte[] file, String main) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        new ClassReader(file).accept(new ClassVisitor(ASM7, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String signature, String[] thrown) {
                MethodVisitor next = super.visitMethod(access, name, type, signature, thrown);
                return main == null ? new Comparisons(next) : new MethodVisitor(ASM7, next) {
                    @Override
                    public void visitLdcInsn(Object value) {
                        super.visitLdcInsn(value.equals("the program's class") ? main : value);
                    }
                };
            }
        }, 0);
        return writer.toByteArray();
    }

    private static final class Comparisons extends MethodVisitor {
        private boolean comparedLongs; // so that the next jump only looks at the result

        Comparisons(MethodVisitor next) {
            super(ASM7, next);
        }

        private void pushSite() {
            mv.visitIntInsn(SIPUSH, 1 + sites++ % (MOST_SITES - 1));
        }

        private void call(String name, String type) {
            pushSite();
            mv.visitMethodInsn(INVOKESTATIC, TRACER, name, type, false);
        }

        private void compareWith(int constant, String name) {
            mv.visitInsn(DUP);
            mv.visitLdcInsn(constant);
            call(name, "(III)V");
        }

        @Override
        public void visitInsn(int opcode) {
            comparedLongs = opcode == LCMP;
            if (comparedLongs) call("compare", "(JJI)I");
            else super.visitInsn(opcode);
        }

        @Override
        public void visitJumpInsn(int opcode, Label label) {
            if (opcode >= IF_ICMPEQ && opcode <= IF_ICMPLE) {
                mv.visitInsn(DUP2);
                call(opcode <= IF_ICMPNE ? "equal" : "ordered", "(III)V");
            } else if (opcode >= IFEQ && opcode <= IFLE && !comparedLongs) {
                compareWith(0, "ordered");
            }
            comparedLongs = false;
            super.visitJumpInsn(opcode, label);
        }

        @Override
        public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] labels) {
            for (int i = 0; i < Math.min(keys.length, MOST_KEYS); i++) compareWith(keys[i], "equal");
            super.visitLookupSwitchInsn(otherwise, keys, labels);
        }

        @Override
        public void visitTableSwitchInsn(int least, int most, Label otherwise, Label... labels) {
            for (int i = 0; i < Math.min(labels.length, MOST_KEYS); i++) compareWith(least + i, "equal");
            super.visitTableSwitchInsn(least, most, otherwise, labels);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String type, boolean isInterface) {
            boolean searches = SEARCHES.contains(name), ofOneText = type.matches("\\(L[^;]*;\\).");
            if (owner.equals("java/lang/String") && ofOneText && (searches || name.equals("equals"))) {
                mv.visitInsn(DUP2);
                pushSite();
                mv.visitInsn(searches ? ICONST_1 : ICONST_0);
                mv.visitMethodInsn(INVOKESTATIC, TRACER, "texts", "(Ljava/lang/Object;Ljava/lang/Object;IZ)V", false);
            }
            boolean exits = owner.equals("java/lang/System") && name.equals("exit");
            super.visitMethodInsn(opcode, exits ? TRACER : owner, name, type, isInterface);
        }
    }
}
