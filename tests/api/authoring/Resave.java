import java.io.File;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.formats.*;
import org.semanticweb.owlapi.model.*;
import org.semanticweb.owlapi.profiles.OWL2DLProfile;
import org.semanticweb.owlapi.util.SimpleIRIMapper;

/** Stands in for Protege: java Resave.java CORE OUTPUT_FOLDER FILE... */
public class Resave {
    public static void main(String[] arguments) throws Exception {
        var formats = java.util.Map.<String, java.util.function.Supplier<OWLDocumentFormat>>of(
            "turtle", TurtleDocumentFormat::new,
            "rdfxml", RDFXMLDocumentFormat::new,
            "owlxml", OWLXMLDocumentFormat::new,
            "ntriples", NTriplesDocumentFormat::new,
            "jsonld", RDFJsonLDDocumentFormat::new,
            "functional", FunctionalSyntaxDocumentFormat::new,
            "manchester", ManchesterSyntaxDocumentFormat::new);
        for (int i = 2; i < arguments.length; i++) {
            var manager = OWLManager.createOWLOntologyManager();
            manager.getIRIMappers().add(
                new SimpleIRIMapper(IRI.create("urn:lasie:core"), IRI.create(new File(arguments[0]))));
            var file = new File(arguments[i]);
            var ontology = manager.loadOntologyFromOntologyDocument(file);
            for (var violation : new OWL2DLProfile().checkOntology(ontology).getViolations())
                System.out.println(file.getName() + ": " + violation);
            var source = manager.getOntologyFormat(ontology);
            for (var entry : formats.entrySet()) {
                var format = entry.getValue().get();
                if (format.isPrefixOWLDocumentFormat() && source.isPrefixOWLDocumentFormat())
                    format.asPrefixOWLDocumentFormat().copyPrefixesFrom(source.asPrefixOWLDocumentFormat());
                var name = file.getName().replaceAll("\\.\\w+$", "") + "-" + entry.getKey() + ".owl";
                manager.saveOntology(ontology, format, IRI.create(new File(arguments[1], name)));
            }
        }
    }
}
