package dev.jitlake.ingest.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Modules;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Spool;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.jspecify.annotations.Nullable;

/** Unpacks a zip or tar archive in one pass. */
final class Archive {
    private static final int MAX_MEMBERS = 1_000_000;
    private static final int TAR_MAGIC_AT = 257;

    private final Source source;
    private final Spool spool;
    private final AtomicLong unpackedBytes;
    private final Map<String, Source> members = new LinkedHashMap<>();
    private final Map<String, Setting> manifests = new HashMap<>();
    private final Set<String> ignoredFolders = new HashSet<>();
    private final IdentityHashMap<ZipEntry, Long> checksums = new IdentityHashMap<>();
    private @Nullable String cutAt;

    /** @param unpackedBytes shared by the archives nested in one file */
    Archive(Source source, Spool spool, AtomicLong unpackedBytes) {
        this.source = source;
        this.spool = spool;
        this.unpackedBytes = unpackedBytes;
    }

    static boolean isZip(byte[] head) {
        return startsWith(head, 0, "PK\3\4");
    }

    static boolean isTar(byte[] head) {
        return startsWith(head, TAR_MAGIC_AT, "ustar");
    }

    static boolean startsWith(byte[] head, int at, String magic) {
        return head.length >= at + magic.length() && new String(head, at, magic.length(), ISO_8859_1).equals(magic);
    }

    /** Where the archive stops early; null if it is whole. */
    @Nullable
    String cutAt() {
        return cutAt;
    }

    /**
     * The members, with the labels of their folders and manifests inside the archive.
     *
     * @param given from the command line, which wins over those
     */
    List<Source> unpack(boolean zip, Setting given) throws CorruptTraceException {
        try (Content content = source.open()) {
            try (ArchiveInputStream<?> in = zip
                    ? new ZipArchiveInputStream(content, UTF_8.name(), true, true)
                    : new TarArchiveInputStream(content, UTF_8.name())) {
                for (ArchiveEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                    boolean isLink = entry instanceof TarArchiveEntry tar && (tar.isSymbolicLink() || tar.isLink());
                    if (!entry.isDirectory() && !isLink) {
                        take(entry, in);
                    }
                }
                // Only at its end does gzip check what it gave.
                content.transferTo(OutputStream.nullOutputStream());
                if (content.cutShort()) {
                    cutAt = "byte " + content.position();
                }
            } catch (CorruptTraceException | JitlakeException e) {
                throw e;
            } catch (IOException | RuntimeException e) {
                if (content.available() > 0) {
                    throw new CorruptTraceException(
                            source, "byte " + content.position(), "damaged archive: " + e.getMessage());
                }
                cutAt = "byte " + content.position();
            }
        }
        checkMembers();
        return labelled(given);
    }

    /** A zip member's checksum follows its data, and the stream leaves the comparison to its caller. */
    private void checkMembers() throws CorruptTraceException {
        for (Map.Entry<ZipEntry, Long> member : checksums.entrySet()) {
            long expected = member.getKey().getCrc();
            if (expected >= 0 && expected != member.getValue()) {
                throw new CorruptTraceException(
                        source, "member " + member.getKey().getName(), "damaged archive: wrong checksum");
            }
        }
    }

    private void take(ArchiveEntry entry, ArchiveInputStream<?> in) throws IOException {
        String name = entry.getName().replaceFirst("^(\\./|/)+", "");
        String folder = Source.folderOf(name);
        if (members.size() + manifests.size() + ignoredFolders.size() == MAX_MEMBERS) {
            throw new CorruptTraceException(source, "has over " + MAX_MEMBERS + " members, the limit");
        } else if (name.equals(folder + Manifest.IGNORE_MARKER)) {
            ignoredFolders.add(folder);
        } else if (name.equals(folder + Manifest.FILE_NAME)) {
            manifests.put(
                    folder, Manifest.read(in, source.name() + "!/" + name, Path.of(Source.folderOf(source.path()))));
        } else {
            while (members.containsKey(name)) {
                name += "~"; // tar can hold one name several times.
            }
            try (Spool.Member member = spool.newMember()) {
                members.put(name, source.inside(name, member.opener()));
                copy(entry, in, member);
            }
        }
    }

    private void copy(ArchiveEntry entry, InputStream in, Spool.Member member) throws IOException {
        byte[] buffer = new byte[1 << 16];
        CRC32 crc = new CRC32();
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            Content.checkExpansion(source, unpackedBytes.addAndGet(count));
            crc.update(buffer, 0, count);
            member.write(buffer, count);
        }
        if (entry instanceof ZipEntry zip) {
            checksums.put(zip, crc.getValue());
        }
    }

    private List<Source> labelled(Setting given) {
        members.forEach((name, member) -> {
            if (Modules.isSizeTable(member.fileName())) {
                manifests.merge(
                        Source.folderOf(name), Setting.ofSizeTables(List.of(member.with(Setting.NONE))), Setting::with);
            }
        });
        List<Source> labelled = new ArrayList<>();
        members.forEach((name, member) -> {
            Setting setting = source.setting().with(manifests.getOrDefault("", Setting.NONE));
            boolean ignored = ignoredFolders.contains("");
            for (int from = 0, to = name.indexOf('/'); to >= 0; from = to + 1, to = name.indexOf('/', from)) {
                String folder = name.substring(0, to + 1);
                ignored |= ignoredFolders.contains(folder);
                setting = setting.with(Manifest.ofFolderName(name.substring(from, to)))
                        .with(manifests.getOrDefault(folder, Setting.NONE));
            }
            if (!ignored) {
                labelled.add(member.with(setting.with(given)));
            }
        });
        return labelled;
    }
}
