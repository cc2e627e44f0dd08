-- The web shop's tables, for the demo, the tests and the benchmark. Tealwake itself never creates or alters them.
CREATE TABLE IF NOT EXISTS shop_products (
  id BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY,
  sqlexpress_product_id INT,
  code VARCHAR(32) NOT NULL,
  description TEXT NOT NULL,
  category VARCHAR(128), sub_category VARCHAR(128), item VARCHAR(128), gender VARCHAR(32), era VARCHAR(128),
  barcode VARCHAR(64), price DECIMAL(10,2), size VARCHAR(64), slug VARCHAR(255),
  is_visible TINYINT(1) NOT NULL DEFAULT 0,
  image_url_1 VARCHAR(512), image_url_2 VARCHAR(512), image_url_3 VARCHAR(512),
  is_featured TINYINT(1) NOT NULL DEFAULT 0, featured_sort INT, web_copy TEXT, web_notes TEXT,
  synced_at DATETIME(6),
  UNIQUE KEY uk_shop_products_code (code)
) DEFAULT CHARSET = utf8mb4;
CREATE TABLE IF NOT EXISTS shop_sync_log (
  id BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY,
  status VARCHAR(16) NOT NULL, source_reachable TINYINT(1) NOT NULL,
  products_upserted INT NOT NULL, products_withdrawn INT NOT NULL,
  run_started_at DATETIME NOT NULL, run_finished_at DATETIME NOT NULL, message TEXT
) DEFAULT CHARSET = utf8mb4;
