package dev.jitlake.spark;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOptions;
import org.apache.spark.sql.execution.datasources.parquet.ParquetUtils;
import org.apache.spark.sql.execution.datasources.parquet.ParquetWriteSupport;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import scala.collection.Iterator;

/** Writes a result as one Parquet file on the driver. Spark's own writer would leave a folder on some executor's disk. */
final class ResultFile extends ParquetWriter.Builder<InternalRow, ResultFile> {
    private ResultFile(Path file) {
        super(new LocalOutputFile(file));
    }

    /** Returns the number of rows. */
    static long write(Dataset<Row> result, Path file) throws IOException {
        Dataset<Row> frame = result;
        for (StructField field : result.schema().fields()) {
            if (field.dataType().equals(DataTypes.NullType)) { // Parquet has no type for a column of bare NULLs.
                frame = frame.withColumn(field.name(), functions.lit(null).cast(DataTypes.IntegerType));
            }
        }
        SQLConf settings = new SQLConf();
        settings.setConfString("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS");
        Job job = Job.getInstance(new Configuration(false));
        ParquetUtils.prepareWrite(
                settings,
                job,
                frame.schema(),
                new ParquetOptions(scala.collection.immutable.Map$.MODULE$.<String, String>empty(), settings));
        long count = 0;
        try (ParquetWriter<InternalRow> writer = new ResultFile(file)
                .withConf(job.getConfiguration())
                .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
                .withCompressionCodec(CompressionCodecName.ZSTD)
                .build()) {
            for (Iterator<InternalRow> rows =
                            frame.queryExecution().executedPlan().executeToIterator();
                    rows.hasNext();
                    count++) {
                writer.write(rows.next());
            }
        }
        return count;
    }

    @Override
    protected ResultFile self() {
        return this;
    }

    @Override
    @SuppressWarnings("deprecation") // It is the one that a builder must have.
    protected WriteSupport<InternalRow> getWriteSupport(Configuration settings) {
        return new ParquetWriteSupport();
    }
}
