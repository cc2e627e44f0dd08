import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.stream.Stream;

/** Prints the home of the pinned Maven, downloading it first if need be. In Java, so that a JDK is all it takes. */
class FetchMaven {
    private static final String NAME = "apache-maven-3.10.3";
    private static final String ARCHIVE = "https://archive.apache.org/dist/maven/maven-3/3.10.3/binaries/";
    private static final String SHA_512 = "008350813d96c3c8acfb9aab794f4ee6604d6834a48b313201a4dbd37836b65b"
            + "1a116dd1f70a6352155fd9cde0296574beb00ee74e9d3484ecd233932d298fe9";

    public static void main(String[] args) throws IOException, NoSuchAlgorithmException {
        Path home = Path.of(System.getProperty("user.home"), ".m2", "wrapper", NAME);
        if (!Files.isDirectory(home)) {
            Files.createDirectories(home.getParent());
            Path scratch = Files.createTempDirectory(home.getParent(), "download");
            Path zip = Files.write(scratch.resolve("maven.zip"), download());
            try (FileSystem archive = FileSystems.newFileSystem(zip);
                    Stream<Path> entries = Files.walk(archive.getPath(NAME))) {
                for (Path entry : entries.toList()) {
                    Files.copy(entry, scratch.resolve(entry.toString()));
                }
            }
            Files.move(scratch.resolve(NAME), home);
            Files.delete(zip);
            Files.delete(scratch);
        }
        System.out.println(home);
    }

    private static byte[] download() throws IOException, NoSuchAlgorithmException {
        String url = System.getenv().getOrDefault("MVNW_URL", ARCHIVE + NAME + "-bin.zip");
        System.err.println("Downloading " + url);
        try (InputStream in = URI.create(url).toURL().openStream()) {
            byte[] zip = in.readAllBytes();
            if (!HexFormat.of().formatHex(MessageDigest.getInstance("SHA-512").digest(zip)).equals(SHA_512)) {
                throw new IOException(url + " has the wrong checksum. Try again, or install Maven 3.10 or later.");
            }
            return zip;
        }
    }
}
